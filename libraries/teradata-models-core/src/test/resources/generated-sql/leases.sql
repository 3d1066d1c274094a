-- Build 1

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.by_time' AND run_id = 'RUN'
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'tdm_run_RUN_0' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'tdm_run_RUN_0', 'doctor', '', 'DIGEST', 'run', 1, '', 'RUN', DATE '2024-06-01', '', '[]', '["023b17d043ab","0692e061b694","071c80da5874","150b87d99730","20ddf2bd9e57","3e0fac396e10","3e231dad56c4","59b832e61843","787f7945f5a7","964788c8bc13","9932bd7d394c","9dc10ac73778","b2206f1714ef","cc7bd122af7a","dcdd1f739de3","f36bb53f981b"]', '[]', '{"origin":"RUN","startedAt":"TIME","attemptedAt":"TIME","arguments":{"atomic":"false","defer":"false","empty":"false","failFast":"false","favorState":"false","fullRefresh":"false","kinds":"exposure load model routine seed snapshot source test unit_test","runDate":"2024-06-01","skipUnchanged":"false","target":"local","warnError":"false","which":"build"}}', NULL, CURRENT_TIMESTAMP(6))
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
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'tdm_run_RUN_0' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'tdm_run_RUN_0', 'doctor', '', 'DIGEST', 'run', 1, '', 'RUN', DATE '2024-06-02', '', '[]', '["023b17d043ab","0692e061b694","071c80da5874","150b87d99730","20ddf2bd9e57","3e0fac396e10","3e231dad56c4","59b832e61843","787f7945f5a7","964788c8bc13","9932bd7d394c","9dc10ac73778","b2206f1714ef","cc7bd122af7a","dcdd1f739de3","f36bb53f981b"]', '[]', '{"origin":"RUN","startedAt":"TIME","attemptedAt":"TIME","arguments":{"atomic":"false","defer":"false","empty":"false","failFast":"false","favorState":"false","fullRefresh":"false","kinds":"exposure load model routine seed snapshot source test unit_test","runDate":"2024-06-02","skipUnchanged":"false","target":"local","warnError":"false","which":"build"}}', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE run_id = 'RUN' OR expires_at <= CURRENT_TIMESTAMP(0)
;

