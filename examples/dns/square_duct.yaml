# Laminar flow along a square duct whose walls heat it evenly. The flow is along z, and does not vary
# along it. The Fanning friction factor is -pressure_gradient / 2.
#
# At research scale: reynolds 40000 on 512 x 512 cells, with `z: {length: 4*pi, cells: 640}`,
# `z: periodic` among the sides, `initial.noise: 0.3`, and a duration with statistics.
reynolds: 100
prandtl: 0.71
mesh:
  x: {length: 1, cells: 40, tanh: 1.5}
  y: {length: 1, cells: 40, tanh: 1.5}
sides:
  x: {type: wall, temperature: 0}
  y: {type: wall, temperature: 0}
bulk_velocity: {z: 1}
heat: {gradient: [0, 0, 1]}
time: {steady: true, scheme: one-leg}
sample_every: 200
