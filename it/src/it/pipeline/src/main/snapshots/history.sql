#config({'strategy': 'check', 'check_cols': 'all', 'unique_key': 'id'})
SELECT id, balance FROM #ref('balances')
