#config({'unique_key': 'rider_id', 'strategy': 'timestamp', 'updated_at': 'updated_at'})
SELECT rider_id, plan_code, updated_at
FROM #ref('stg_riders')
