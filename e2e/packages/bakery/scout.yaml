format: 1
name: Crumb Street Bakery
language: en
persona:
  greeting: Welcome to the bakery.
contact:
  text: Call the counter
  url: tel:+15550100
suggestions:
  - Is there parking?
models:
  webgpu: none
  cpu: none
  encoder: none
