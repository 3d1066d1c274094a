SELECT t.trip_id,
       t.rider_id,
       t.station_id,
       t.bike_type,
       t.trip_date,
       p.unlock_cents + GREATEST(t.ride_minutes - p.free_minutes, 0) * p.minute_cents AS fare_cents
FROM #ref('stg_trips') t
JOIN #ref('stg_riders') r ON r.rider_id = t.rider_id
JOIN #ref('fare_plans') p ON p.plan_code = r.plan_code
