format_version: 1
reynolds: 50
mesh:
  x: {length: 2, cells: 12}
  y: {length: 1, cells: 12, tanh: 1.2}
sides:
  x: periodic
  y_low: {type: wall, temperature: 1}
  y_high: {type: wall, velocity: [0.5, 0], temperature: 0}
heat: {buoyancy: [0, 1]}
initial: {temperature: "1 - y + 0.1*sin(pi*x)"}
time: {steps: 12, scheme: one-leg}
sample_every: 2
statistics: true
probes: [[1, 0.5]]
slices: []
