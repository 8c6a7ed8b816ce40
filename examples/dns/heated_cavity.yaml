# Air in a square box with a hot and a cold wall, until it is steady. run.json has `nusselt`.
#
# At research scale: rayleigh 1e10 on 128 x 190 x 462 cells, in a cavity 4 high with a periodic z,
# and with `duration: 800` and `statistics: {from: 300}` in place of `steady`.
rayleigh: 1e6
prandtl: 0.71
mesh:
  x: {length: 1, cells: 56, sine: 0.88}
  y: {length: 1, cells: 40, sine: 0.75}
sides:
  x_low: {type: wall, temperature: 0.5}
  x_high: {type: wall, temperature: -0.5}
  y: wall
initial: {temperature: 0.5 - x}
time: {steady: 1e-3, scheme: one-leg}
sample_every: 200
