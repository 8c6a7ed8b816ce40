format_version: 1
model:
  shape: [14, 12]
  spacing: 10
  velocity:
    - {velocity: 2400}
    - {top: 60, velocity: 2600, gradient: 0.5}
time: {duration: 0.12, sample: 0.004, step: 0.001}
order: 4
absorbing: 4
sources:
  - {at: [62, 34], wavelet: wavelet.txt}
receivers:
  - {from: [0, 17], to: [130, 98], count: 3}
snapshots: {at: [0.1]}
