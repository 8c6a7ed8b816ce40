# The Taylor-Green vortex, which breaks down into turbulence and decays.
#
# At research scale: 512^3 cells, for a duration of 20.
reynolds: 1600
mesh:
  x: {length: 2*pi, cells: 64}
  y: {length: 2*pi, cells: 64}
  z: {length: 2*pi, cells: 64}
sides: {x: periodic, y: periodic, z: periodic}
initial: {velocity: [sin(x)*cos(y)*cos(z), -cos(x)*sin(y)*cos(z), 0]}
time: {duration: 10}
sample_every: 5
spectra: true
