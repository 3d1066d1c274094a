-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=titled;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'plain_view' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'plain_view', 'doctor', 'plain_view', 'DIGEST', 'view', 1, 'DIGEST', 'RUN', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.plain_view' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.titled', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'titled' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 12) = 'titled__tdm_' (NOT CASESPECIFIC))
;

/* prepared, not run */ WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

CREATE MULTISET TABLE "shop"."titled__tdm_new_RUN" (
    "id" INTEGER TITLE 'The key',
    "label" VARCHAR(20) CHARACTER SET UNICODE TITLE 'What it is',
    "origin" VARCHAR(9) CHARACTER SET LATIN DEFAULT 'it''s ours',
    "stored_at" TIMESTAMP(6) DEFAULT CURRENT_TIMESTAMP(6)
)
PRIMARY INDEX ("id")
;

INSERT INTO "shop"."titled__tdm_new_RUN" ("id", "label")
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'titled__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT
CAST(COUNT(id) AS BIGINT) - CAST(COUNT(DISTINCT id) AS BIGINT) /* unique_titled_id */,
MAX(CASE WHEN origin IS NULL THEN 1 ELSE 0 END) /* not_null_titled_origin */,
MAX(CASE WHEN stored_at IS NULL THEN 1 ELSE 0 END) /* not_null_titled_stored_at */
FROM "shop"."titled__tdm_new_RUN" AS "titled"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'titled' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'titled', 'doctor', 'titled', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '[]', '["id"]', '', 'titled__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."titled__tdm_new_RUN" TO "shop"."titled"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'titled' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'titled', 'doctor', 'titled', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '[]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

SELECT TOP 1 1 FROM "shop"."titled"
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."titled"
;

SELECT * FROM "shop"."titled"
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=titled;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'plain_view' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'plain_view', 'doctor', 'plain_view', 'DIGEST', 'view', 1, 'DIGEST', 'RUN', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.plain_view' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.titled', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'titled' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 12) = 'titled__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."titled"
;

/* prepared, not run */ WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

CREATE MULTISET TABLE "shop"."titled__tdm_stage_RUN" ("id" INTEGER, "label" VARCHAR(20) CHARACTER SET UNICODE) NO PRIMARY INDEX
;

INSERT INTO "shop"."titled__tdm_stage_RUN" ("id", "label")
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'titled' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'titled' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'titled' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'titled__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."titled__tdm_stage_RUN"
;

SELECT
CAST(COUNT(id) AS BIGINT) - CAST(COUNT(DISTINCT id) AS BIGINT) /* unique_titled_id */,
MAX(CASE WHEN origin IS NULL THEN 1 ELSE 0 END) /* not_null_titled_origin */,
MAX(CASE WHEN stored_at IS NULL THEN 1 ELSE 0 END) /* not_null_titled_stored_at */
FROM (SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(20) CASESPECIFIC) AS "label", CAST('it''s ours' AS VARCHAR(9) CASESPECIFIC) AS "origin", CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) AS "stored_at" FROM "shop"."titled__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
UNION ALL
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(20) CASESPECIFIC) AS "label", CAST(DBT_INTERNAL_DEST."origin" AS VARCHAR(9) CASESPECIFIC) AS "origin", CAST(DBT_INTERNAL_DEST."stored_at" AS TIMESTAMP(6)) AS "stored_at" FROM "shop"."titled" AS DBT_INTERNAL_DEST WHERE NOT EXISTS (SELECT 1 FROM "shop"."titled__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id")) AS "titled"
;

DELETE FROM "shop"."titled" AS DBT_INTERNAL_DEST
WHERE EXISTS (SELECT 1 FROM "shop"."titled__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id")
;
INSERT INTO "shop"."titled" ("id", "label")
SELECT "id", "label" FROM "shop"."titled__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'titled' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'titled', 'doctor', 'titled', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."titled__tdm_stage_RUN"
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."titled"
;

SELECT * FROM "shop"."titled"
;

