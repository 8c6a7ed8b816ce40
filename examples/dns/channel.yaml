# Turbulence between two walls, at a friction Reynolds number near 180. Rolls and a wave set it off.
#
# At research scale: 192 x 128 x 160 cells in a box of 4*pi x 2 x 4*pi/3, for a duration of 1000.
reynolds: 2792.5  # by the bulk velocity and half the height
mesh:
  x: {length: 1.5*pi, cells: 72}
  y: {length: 2, cells: 64, tanh: 1.8}
  z: {length: 2*pi/3, cells: 56}
sides: {x: periodic, y: wall, z: periodic}
bulk_velocity: {x: 1}
initial:
  velocity:
    - 1.2*(1 - (y - 1)^6) + 0.3*y*(2 - y)*cos(6*z + sin(4*x/3))
    - 0.15*(y*(2 - y))^2*cos(3*z)*(1 + sin(4*x/3))
    - 0.2*y*(2 - y)*sin(8*x/3 + 3*z)
  noise: 0.1
time: {duration: 250, scheme: one-leg}
statistics: {from: 75}
spectra: {from: [0, 0.07, 0], to: [1.5*pi, 0.1, 2*pi/3]}
slices: [{z: 0}, {y: 0.08}]
