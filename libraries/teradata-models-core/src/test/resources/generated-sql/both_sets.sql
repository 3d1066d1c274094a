-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=both_sets;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'every_type' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'every_type', 'doctor', 'every_type', 'DIGEST', 'seed', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.every_type' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.both_sets', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'both_sets' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 15) = 'both_sets__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."both_sets__tdm_new_RUN" AS (
SELECT k, wide AS one, latin AS other FROM "shop"."every_type"
) WITH NO DATA
;

INSERT INTO "shop"."both_sets__tdm_new_RUN"
SELECT k, wide AS one, latin AS other FROM "shop"."every_type"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'both_sets__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT
MAX(CASE WHEN k IS NULL THEN 1 ELSE 0 END) /* not_null_both_sets_k */,
MAX(CASE WHEN one NOT IN ('é', '€', 'a', 'b') THEN 1 ELSE 0 END) /* accepted_values_both_sets_one */
FROM "shop"."both_sets__tdm_new_RUN" AS "both_sets"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'both_sets' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'both_sets', 'doctor', 'both_sets', 'DIGEST', 'append', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["k","one","other"]', '[]', '2024-06-01:44136fa3=3;2024-06-01:44136fa3:', 'both_sets__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."both_sets__tdm_new_RUN" TO "shop"."both_sets"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'both_sets' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'both_sets', 'doctor', 'both_sets', 'DIGEST', 'append', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["k","one","other"]', '[]', '2024-06-01:44136fa3=3;2024-06-01:44136fa3:', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=both_sets;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'behind_view' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'behind_view', 'doctor', 'behind_view', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.behind_view' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.both_sets', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'both_sets' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 15) = 'both_sets__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."both_sets"
;

SELECT database_name, relation_name, project_name, node_name, environment_digest, relation_kind, is_managed, fingerprint, run_id, run_date, design_digest, own_indexes, given_columns, key_columns, batches, candidate_name FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'both_sets'
;

CREATE MULTISET TABLE "shop"."both_sets__tdm_stage_RUN" AS (
SELECT k, latin AS one, wide AS other FROM "shop"."every_type"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."both_sets__tdm_stage_RUN"
SELECT k, latin AS one, wide AS other FROM "shop"."every_type"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'both_sets' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'both_sets' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'both_sets' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'both_sets__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "other" FROM "shop"."both_sets__tdm_stage_RUN" WHERE TRANSLATE_CHK("other" USING UNICODE_TO_LATIN) > 0
;

SELECT
MAX(CASE WHEN k IS NULL THEN 1 ELSE 0 END) /* not_null_both_sets_k */,
MAX(CASE WHEN one NOT IN ('é', '€', 'a', 'b') THEN 1 ELSE 0 END) /* accepted_values_both_sets_one */
FROM (SELECT CAST(DBT_INTERNAL_SOURCE."k" AS INTEGER) AS "k", CAST(TRANSLATE(DBT_INTERNAL_SOURCE."one" USING LATIN_TO_UNICODE) AS VARCHAR(5) CASESPECIFIC) AS "one", CAST(TRANSLATE(DBT_INTERNAL_SOURCE."other" USING UNICODE_TO_LATIN) AS VARCHAR(5) CASESPECIFIC) AS "other" FROM "shop"."both_sets__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
UNION ALL
SELECT CAST(DBT_INTERNAL_DEST."k" AS INTEGER) AS "k", CAST(DBT_INTERNAL_DEST."one" AS VARCHAR(5) CASESPECIFIC) AS "one", CAST(DBT_INTERNAL_DEST."other" AS VARCHAR(5) CASESPECIFIC) AS "other" FROM "shop"."both_sets" AS DBT_INTERNAL_DEST) AS "both_sets"
;

INSERT INTO "shop"."both_sets" ("k", "one", "other")
SELECT "k", "one", "other" FROM "shop"."both_sets__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'both_sets' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'both_sets', 'doctor', 'both_sets', 'DIGEST', 'append', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["k","one","other"]', '[]', '2024-06-01:44136fa3=3;2024-06-02:44136fa3=3;2024-06-02:44136fa3:', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."both_sets__tdm_stage_RUN"
;

