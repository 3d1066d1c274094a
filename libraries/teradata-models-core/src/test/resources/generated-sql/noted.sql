-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=noted;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.merged' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.noted', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'noted' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 11) = 'noted__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."noted__tdm_new_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, CAST(label AS CLOB(1000)) AS note FROM "__dbt__cte__priced" AS "priced"
) WITH NO DATA
PRIMARY INDEX ("id")
;

INSERT INTO "shop"."noted__tdm_new_RUN"
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, CAST(label AS CLOB(1000)) AS note FROM "__dbt__cte__priced" AS "priced"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'noted__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "id" FROM "shop"."noted__tdm_new_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM "shop"."noted__tdm_new_RUN" AS "noted"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'noted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'noted', 'doctor', 'noted', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","note"]', '["id"]', '', 'noted__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."noted__tdm_new_RUN" TO "shop"."noted"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'noted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'noted', 'doctor', 'noted', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","note"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=noted;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'items' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'items', 'doctor', 'items', 'DIGEST', 'seed', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.items' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.noted', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'noted' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 11) = 'noted__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."noted"
;

CREATE MULTISET TABLE "shop"."noted__tdm_stage_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, CAST(label AS CLOB(1000)) AS note FROM "__dbt__cte__priced" AS "priced"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."noted__tdm_stage_RUN"
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, CAST(label AS CLOB(1000)) AS note FROM "__dbt__cte__priced" AS "priced"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'noted' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'noted' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'noted' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'noted__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "id" FROM "shop"."noted__tdm_stage_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;
SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."noted__tdm_stage_RUN"
;

CREATE MULTISET TABLE "shop"."noted__tdm_result_RUN" ("id" INTEGER, "note" CLOB(1000) CHARACTER SET LATIN) NO PRIMARY INDEX
;

INSERT INTO "shop"."noted__tdm_result_RUN"
SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)) AS "note" FROM "shop"."noted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE NOT EXISTS (SELECT 1 FROM "shop"."noted" AS DBT_INTERNAL_DEST WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id")
;
INSERT INTO "shop"."noted__tdm_result_RUN"
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000)) AS "note" FROM "shop"."noted" AS DBT_INTERNAL_DEST WHERE NOT EXISTS (SELECT 1 FROM "shop"."noted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id")
;
INSERT INTO "shop"."noted__tdm_result_RUN"
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)) AS "note" FROM "shop"."noted" AS DBT_INTERNAL_DEST JOIN "shop"."noted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE ON DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id"
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM "shop"."noted__tdm_result_RUN" AS "noted"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

DROP TABLE "shop"."noted__tdm_result_RUN"
;

MERGE INTO "shop"."noted" AS DBT_INTERNAL_DEST
USING "shop"."noted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
ON DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id"
WHEN MATCHED THEN UPDATE SET "note" = DBT_INTERNAL_SOURCE."note"
WHEN NOT MATCHED THEN INSERT ("id", "note") VALUES (DBT_INTERNAL_SOURCE."id", DBT_INTERNAL_SOURCE."note")
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'noted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'noted', 'doctor', 'noted', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","note"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."noted__tdm_stage_RUN"
;

