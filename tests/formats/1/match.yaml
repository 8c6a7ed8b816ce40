format_version: 1
max_iterations: 3
observations:
  file: observations.csv
parameters:
  permeability: {deviation: 0.5}
  porosity: {per: layer}
  wells:
