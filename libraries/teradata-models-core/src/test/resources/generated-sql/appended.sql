-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=appended;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'streamed_load_log' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'streamed_load_log', 'doctor', 'streamed', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'streamed_error_1' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'streamed_error_1', 'doctor', 'streamed', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'streamed_error_2' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'streamed_error_2', 'doctor', 'streamed', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.streamed' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.appended', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'appended' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 14) = 'appended__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."appended__tdm_new_RUN" AS (
SELECT * FROM "shop"."items"
) WITH NO DATA
;

INSERT INTO "shop"."appended__tdm_new_RUN"
SELECT * FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'appended__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'appended' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'appended', 'doctor', 'appended', 'DIGEST', 'append', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label","price","sold_on","changed_at"]', '[]', '2024-06-01:44136fa3=3;2024-06-01:44136fa3:', 'appended__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."appended__tdm_new_RUN" TO "shop"."appended"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'appended' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'appended', 'doctor', 'appended', 'DIGEST', 'append', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label","price","sold_on","changed_at"]', '[]', '2024-06-01:44136fa3=3;2024-06-01:44136fa3:', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=appended;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'every_type' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'every_type', 'doctor', 'every_type', 'DIGEST', 'seed', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.every_type' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.appended', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'appended' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 14) = 'appended__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."appended"
;

SELECT database_name, relation_name, project_name, node_name, environment_digest, relation_kind, is_managed, fingerprint, run_id, run_date, design_digest, own_indexes, given_columns, key_columns, batches, candidate_name FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'appended'
;

CREATE MULTISET TABLE "shop"."appended__tdm_stage_RUN" AS (
SELECT * FROM "shop"."items"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."appended__tdm_stage_RUN"
SELECT * FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'appended' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'appended' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'appended' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'appended__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

ALTER TABLE "shop"."appended" ADD "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC, ADD "extra" INTEGER
;

INSERT INTO "shop"."appended" ("id", "label", "price", "sold_on", "changed_at", "extra")
SELECT "id", "label", "price", "sold_on", "changed_at", "extra" FROM "shop"."appended__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'appended' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'appended', 'doctor', 'appended', 'DIGEST', 'append', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label","price","sold_on","changed_at","extra"]', '[]', '2024-06-01:44136fa3=3;2024-06-02:44136fa3=3;2024-06-02:44136fa3:', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."appended__tdm_stage_RUN"
;

