seeds:
  - name: stations
    description: The docking stations.
    columns:
      - name: station_id
        data_tests: [unique, not_null]
  - name: fare_plans
    description: What each plan charges, in cents.
    columns:
      - name: plan_code
        data_tests: [unique]
