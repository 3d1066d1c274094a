#config({'materialized': 'table'})
SELECT id, balance FROM #ref('accounts')
