SELECT r.total AS by_rider, s.total AS by_station
FROM (SELECT SUM(spent) AS total FROM #ref('rider_totals')) r
CROSS JOIN (SELECT SUM(revenue) AS total FROM #ref('station_usage')) s
WHERE r.total <> s.total
