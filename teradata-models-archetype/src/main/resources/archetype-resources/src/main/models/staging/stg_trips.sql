SELECT trip_id,
       rider_id,
       station_id,
       LOWER(bike_type) AS bike_type,
       CAST(started_at AS DATE) AS trip_date,
       minutes AS ride_minutes
FROM #source('rentals', 'trips')
WHERE minutes > 0 -- A bike that was put straight back made no trip.
