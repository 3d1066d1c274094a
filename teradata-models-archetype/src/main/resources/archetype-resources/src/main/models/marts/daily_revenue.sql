#config({'materialized': 'incremental', 'incremental_strategy': 'delete+insert', 'unique_key': 'trip_date'})
SELECT trip_date,
       COUNT(*) AS trips,
       #from_cents('SUM(fare_cents)') AS revenue
FROM #ref('priced_trips')
#if($incremental)
-- The last day may have been loaded before it ended, so it is loaded again.
WHERE trip_date >= (SELECT COALESCE(MAX(trip_date), DATE '1900-01-01') FROM $this)
#end
GROUP BY trip_date
