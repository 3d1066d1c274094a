vars:
  bike_types: [classic, electric]

# A model is a view unless its folder or its own #config says otherwise.
models:
  intermediate:
    +materialized: ephemeral
  marts:
    +materialized: table
