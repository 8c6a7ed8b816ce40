# A heated cube on the floor of a channel, in a periodic row of them.
#
# At research scale: reynolds 7200 on 400 x 200 x 200 cells, for a duration of 500.
reynolds: 600
mesh:
  x:
    - {length: 2, cells: 20, ratio: 1/2.5}
    - {length: 1, cells: 16}
    - {length: 4, cells: 36, sine: 0.45}
  y:
    - {length: 1, cells: 18}
    - {length: 1, cells: 14, sine: 0.25}
  z:
    - {start: -2, length: 1.5, cells: 12, ratio: 1/3.5}
    - {length: 1, cells: 16}
    - {length: 1.5, cells: 12, ratio: 3.5}
sides: {x: periodic, y: {type: wall, temperature: 0}, z: periodic}
obstacles:
  - {from: [2, 0, -0.5], to: [3, 1, 0.5], temperature: 1}
bulk_velocity: {x: 1}
initial: {velocity: [1.5*y*(2 - y), 0, 0], noise: 0.05}
time: {duration: 20, scheme: one-leg}
poisson: {tolerance: 1e-7}
sample_every: 10
statistics: {from: 10}
slices: [{z: 0}, {y: 0.5}]
