sources:
  - name: rentals
    schema: rentals_raw
    description: The rental system's tables, which another job loads.
    tables:
      - name: trips
        description: One row for each time that a bike was unlocked.
        # "mvn teradata:freshness" checks this.
        loaded_at_field: started_at
        freshness: {warn_after: {count: 1, period: day}}
      - name: riders
        description: Each rider's current plan.
      # With types and no sample, this is an empty table locally, and models that read it are still checked.
      - name: repairs
        description: Faults that were reported at a station.
        columns:
          - {name: station_id, data_type: INTEGER}
          - {name: reported_on, data_type: DATE}
