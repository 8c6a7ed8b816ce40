# A plane jet of width 1 that falls from a slot onto a hot plate, and leaves to both sides.
#
# At research scale: reynolds 20000 on 2048 x 256 x 128 cells, with x from -40 to 40 and a duration of
# 1000.
reynolds: 400
mesh:
  x:
    - {start: -16, length: 15, cells: 64, ratio: 1/8}
    - {length: 2, cells: 32}
    - {length: 15, cells: 64, ratio: 8}
  y: {length: 4, cells: 48, tanh: 1.3}
  z: {length: pi, cells: 12}
sides:
  x: outflow
  y_low: {type: wall, temperature: 1}
  y_high: {type: inflow, velocity: [0, "abs(x) < 0.5 ? -1.5*(1 - 4*x^2) : 0", 0], temperature: 0}
  z: periodic
initial: {noise: 0.02}
time: {duration: 50, scheme: one-leg}
sample_every: 10
statistics: {from: 25}
probes: [[0, 0.1, 0]]
