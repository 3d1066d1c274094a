#config({'index': 'UNIQUE PRIMARY INDEX (station_id)', 'collect_statistics': ['station_id']})
SELECT s.station_id,
       s.station_name,
#foreach($type in $vars.bike_types)
       COUNT(CASE WHEN t.bike_type = '$type' THEN 1 END) AS ${type}_trips,
#end
       #from_cents('SUM(t.fare_cents)') AS revenue,
       (SELECT COUNT(*) FROM #source('rentals', 'repairs') r WHERE r.station_id = s.station_id) AS repairs
FROM #ref('stations') s
LEFT JOIN #ref('priced_trips') t ON t.station_id = s.station_id
GROUP BY s.station_id, s.station_name
