# A point source in a uniform medium, where p = w(t - r / v) / (4 pi r).
model: {velocity: 2000, shape: [101, 101, 101], spacing: 10}
time: {duration: 0.5, sample: 0.001}
order: 8
top: absorbing
sources:
  - {at: [500, 500, 500], ricker: 15, delay: 0.1}
receivers:
  - {from: [100, 500, 300], to: [900, 500, 300], count: 81}
