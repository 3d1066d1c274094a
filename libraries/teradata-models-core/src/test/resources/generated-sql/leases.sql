-- Build 1

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.by_time' AND run_id = 'RUN'
;
DELETE FROM "shop"."tdm_leases_1" WHERE run_id = 'RUN' OR expires_at <= CURRENT_TIMESTAMP(0)
;


-- Build 2

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'streamed_load_log' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'streamed_load_log', 'doctor', 'streamed', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'streamed_error_1' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'streamed_error_1', 'doctor', 'streamed', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'streamed_error_2' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'streamed_error_2', 'doctor', 'streamed', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.streamed' AND run_id = 'RUN'
;
DELETE FROM "shop"."tdm_leases_1" WHERE run_id = 'RUN' OR expires_at <= CURRENT_TIMESTAMP(0)
;

