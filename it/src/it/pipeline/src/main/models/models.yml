models:
  - name: balances
    columns:
      - name: balance
        data_tests: [not_null]
