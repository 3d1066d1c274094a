# "mvn test" runs this on a private database. Columns that a row leaves out are null.
unit_tests:
  - name: only_minutes_beyond_the_free_ones_are_charged
    model: priced_trips
    given:
      - input: ref('stg_trips')
        rows:
          - {trip_id: 1, rider_id: 7, ride_minutes: 20}
          - {trip_id: 2, rider_id: 7, ride_minutes: 45}
      - input: ref('stg_riders')
        rows: [{rider_id: 7, plan_code: member}]
      - input: ref('fare_plans')
        rows: [{plan_code: member, unlock_cents: 100, free_minutes: 30, minute_cents: 10}]
    expect:
      rows:
        - {trip_id: 1, fare_cents: 100}
        - {trip_id: 2, fare_cents: 250}
