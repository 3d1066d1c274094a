-- Build 1

UPDATE "shop"."tdm_ledger_1" SET batches = '2024-06-01:44136fa3=3' WHERE database_name = 'shop' AND relation_name = 'both_sets' AND project_name = 'doctor' AND run_id = 'RUN'
;
UPDATE "shop"."tdm_ledger_1" SET batches = '2024-06-01:44136fa3=3' WHERE database_name = 'shop' AND relation_name = 'appended' AND project_name = 'doctor' AND run_id = 'RUN'
;


-- Build 2

UPDATE "shop"."tdm_ledger_1" SET batches = '2024-06-01:44136fa3=3;2024-06-02:44136fa3=3' WHERE database_name = 'shop' AND relation_name = 'both_sets' AND project_name = 'doctor' AND run_id = 'RUN'
;
UPDATE "shop"."tdm_ledger_1" SET batches = '2024-06-01:44136fa3=3;2024-06-02:44136fa3=3' WHERE database_name = 'shop' AND relation_name = 'appended' AND project_name = 'doctor' AND run_id = 'RUN'
;

