#config({'materialized': 'table', 'alias': 'first_numbers'})
SELECT 1 AS n
