models:
  - name: station_usage
    description: Trips and revenue by the station where they began.
    config:
      # Readers use a view in this database, which never waits for a load.
      view_schema: rentals_v
    columns:
      - name: revenue
        description: Fares, at each rider's **current** plan.
        data_tests: [not_negative]
  - name: rider_totals
    description: What each rider has spent. Its contract fixes its columns for those who read it.
    config:
      contract: {enforced: true}
    columns:
      - name: rider_id
        data_type: INTEGER
        constraints: [{type: primary_key}]
      - name: trips
        data_type: INTEGER
      - name: spent
        data_type: DECIMAL(18,2)
  - name: daily_revenue
    description: One row for each day with a trip.
    columns:
      - name: trip_date
        data_tests: [unique, not_null]
