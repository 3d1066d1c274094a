exposures:
  - name: station_dashboard
    type: dashboard
    description: What the operations team looks at each morning.
    owner: {name: Operations}
    depends_on: ["ref('station_usage')", "ref('dock_counts')"]
