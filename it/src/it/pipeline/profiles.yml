ledger:
  outputs:
    prod: {type: local, schema: prod, path: ../pipeline/warehouse.duckdb}
    ci: {type: local, schema: ci, path: ../pipeline/warehouse.duckdb}
