models:
  - name: stg_trips
    description: The trips that were really made.
    columns:
      - name: trip_id
        data_tests: [unique, not_null]
      - name: bike_type
        data_tests:
          - accepted_values:
              values: "{{ var('bike_types') }}"
      - name: station_id
        description: Where the trip began.
        data_tests:
          - relationships:
              to: ref('stations')
              field: station_id
  - name: stg_riders
    description: One row for each rider.
    columns:
      - name: rider_id
        data_tests: [unique, not_null]
