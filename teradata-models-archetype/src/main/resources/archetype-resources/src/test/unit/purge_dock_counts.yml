unit_tests:
  - name: the_first_day_to_keep_is_kept
    routine: purge_dock_counts
    arguments: {keep_from: 2024-03-01}
    given:
      - input: ref('dock_counts')
        rows:
          - {station_id: 1, counted_on: 2024-02-29}
          - {station_id: 1, counted_on: 2024-03-01}
    expect:
      out: {removed: 1}
      tables:
        - table: ref('dock_counts')
          rows: [{counted_on: 2024-03-01}]
