method: esmda
observations:
  file: gauges.csv
parameters:
  permeability:
  wells: {deviation: 0.3}
  water_exponent: {deviation: 0.1}
ensemble:
  size: 100
