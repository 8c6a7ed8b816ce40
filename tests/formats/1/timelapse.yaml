model: {shape: [6, 5, 8], spacing: [100, 80, 10], origin: [0, 0, 1970], velocity: 2800}
time: {duration: 0.008, sample: 0.004}
order: 2
absorbing: 0
pictures: false
sources:
  - {at: [200, 160, 1980], ricker: 3}
receivers:
  - {at: [300, 160, 1980]}
timelapse: {run: run, base: 2022-01-01, monitor: 2022-02-10}
