SELECT n + 1 AS n FROM #ref('first', 'numbers')
