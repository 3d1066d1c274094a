-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=merged;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.deleted_and_inserted' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.merged', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'merged' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 12) = 'merged__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."merged__tdm_new_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
) WITH NO DATA
PRIMARY INDEX ("id")
;

INSERT INTO "shop"."merged__tdm_new_RUN"
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "id" FROM "shop"."merged__tdm_new_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM "shop"."merged__tdm_new_RUN" AS "merged"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'merged' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'merged', 'doctor', 'merged', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', 'merged__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."merged__tdm_new_RUN" TO "shop"."merged"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'merged' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'merged', 'doctor', 'merged', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=merged;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.history' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.merged', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'merged' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 12) = 'merged__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."merged"
;

CREATE MULTISET TABLE "shop"."merged__tdm_stage_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."merged__tdm_stage_RUN"
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "id" FROM "shop"."merged__tdm_stage_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;
SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."merged__tdm_stage_RUN"
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM (SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."merged__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE NOT EXISTS (SELECT 1 FROM "shop"."merged" AS DBT_INTERNAL_DEST WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id")
UNION ALL
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."merged" AS DBT_INTERNAL_DEST WHERE NOT EXISTS (SELECT 1 FROM "shop"."merged__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id")
UNION ALL
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."merged" AS DBT_INTERNAL_DEST JOIN "shop"."merged__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE ON DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id") AS "merged"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

ALTER TABLE "shop"."merged" ADD "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC
;

MERGE INTO "shop"."merged" AS DBT_INTERNAL_DEST
USING "shop"."merged__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
ON DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id"
WHEN MATCHED THEN UPDATE SET "label" = DBT_INTERNAL_SOURCE."label"
WHEN NOT MATCHED THEN INSERT ("id", "label") VALUES (DBT_INTERNAL_SOURCE."id", DBT_INTERNAL_SOURCE."label")
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'merged' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'merged', 'doctor', 'merged', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."merged__tdm_stage_RUN"
;

