#config({'materialized': 'incremental', 'incremental_strategy': 'delete+insert', 'unique_key': 'id'})
SELECT 1 AS id, CAST(#var('load', 0) AS INTEGER) AS load_number
