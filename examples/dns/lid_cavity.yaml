# A square box whose lid slides, until the flow is steady.
#
# At research scale: reynolds 12000 in a cube of 256^3 cells with walls in z, and with
# `duration: 1000` and `statistics: {from: 300}` in place of `steady`.
reynolds: 1000
mesh:
  x: {length: 1, cells: 80, tanh: 1.2}
  y: {length: 1, cells: 80, tanh: 1.2}
sides:
  x: wall
  y_low: wall
  y_high: {type: wall, velocity: [1, 0]}
time: {steady: 0.01, scheme: one-leg}
sample_every: 100
