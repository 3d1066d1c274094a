sources:
  - name: rentals
    schema: rentals_raw
    description: The rental system's tables, which another job loads.
    tables:
      - name: trips
        description: One row for each time that a bike was unlocked.
      - name: riders
        description: Each rider's current plan.
      # With types and no sample, this is an empty table locally, and models that read it are still checked.
      - name: repairs
        description: Faults that were reported at a station.
        columns:
          - {name: station_id, data_type: INTEGER}
          - {name: reported_on, data_type: DATE}
