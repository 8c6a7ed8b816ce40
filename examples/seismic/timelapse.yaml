# Where has the water gone? One shot over the channels example, before and after five years of
# flooding. From the project's folder:
#
#   build/arenite run examples/channels/CHANNELS.DATA -o out/channels-run
#   build/arenite wave examples/seismic/timelapse.yaml -o out/timelapse
model:
  shape: [81, 81, 173]
  spacing: 12.5
  velocity:
    - {velocity: 1800}
    - {top: 300, velocity: 2400}
    - {top: 1200, velocity: 2800}
time: {duration: 2.0, sample: 0.004, tolerance: 0.5}  # both surveys disperse alike
top: free
sources:
  - {at: [490, 490, 10], ricker: 16}
receivers:
  - {from: [0, 490, 10], to: [1000, 490, 10], count: 81}
timelapse:
  run: ../../out/channels-run
  base: 2020-01-01
  monitor: 2024-12-05
  shift: [140, 140, 0]  # the reservoir is 720 m wide, at a depth of 2000 m
  oil: {bulk: 1.1e9, density: 780}
