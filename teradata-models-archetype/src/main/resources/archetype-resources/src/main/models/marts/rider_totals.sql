SELECT rider_id,
       COUNT(*) AS trips,
       #from_cents('SUM(fare_cents)') AS spent
FROM #ref('priced_trips')
GROUP BY rider_id
