SELECT rider_id, plan_code, postal_code, updated_at
FROM #source('rentals', 'riders')
