seeds:
  - name: payments
    columns:
      - name: order_id
        data_tests: [unique]
