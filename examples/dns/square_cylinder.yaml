# Vortices behind a square cylinder. The drag and lift coefficients are twice obstacle_1_force_x and
# obstacle_1_force_y in history.csv.
#
# At research scale: reynolds 22000 on 1272 x 1174 cells, with `z: {length: pi, cells: 216}`,
# `z: periodic` among the sides, and the obstacle from z = 0 to pi.
reynolds: 100
mesh:  # the drag needs fine cells at the corners
  x:
    - {start: -10.5, length: 10, cells: 32, ratio: 1/60}
    - {length: 1, cells: 20, sine: 0.65}
    - {length: 3, cells: 28, ratio: 16}
    - {length: 7, cells: 22, ratio: 1.3}
  y:
    - {start: -10, length: 9.5, cells: 32, ratio: 1/60}
    - {length: 1, cells: 20, sine: 0.65}
    - {length: 9.5, cells: 32, ratio: 60}
sides:
  x_low: {type: inflow, velocity: [1, 0]}
  x_high: outflow
  y: slip
obstacles:
  - {from: [-0.5, -0.5], to: [0.5, 0.5]}
initial: {velocity: [1, 0.3*exp(-(x - 1.5)^2 - y^2)]}
time: {duration: 90, scheme: one-leg}
sample_every: 25
statistics: {from: 56}
probes: [[3, 0]]
