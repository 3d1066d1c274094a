-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=reloaded;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'promised' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'promised', 'doctor', 'promised', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST daabd2042e3a 012c53ba3128 e768e69174f0 6d7506d8233c fd24fc72517f||', '[["id"],["label"]]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.promised' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.reloaded', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."reloaded__tdm_new_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, price FROM "__dbt__cte__priced" AS "priced"
) WITH DATA AND STATISTICS
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."reloaded__tdm_new_RUN"
;

RENAME TABLE "shop"."reloaded__tdm_new_RUN" TO "shop"."reloaded"
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=reloaded;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'promised' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'promised', 'doctor', 'promised', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST daabd2042e3a 012c53ba3128 e768e69174f0 6d7506d8233c fd24fc72517f||', '[["id"],["label"]]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.promised' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.reloaded', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."reloaded__tdm_new_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, price FROM "__dbt__cte__priced" AS "priced"
) WITH DATA AND STATISTICS
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."reloaded__tdm_new_RUN"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'reloaded__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'reloaded' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'reloaded' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'reloaded' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

DELETE FROM "shop"."reloaded" ALL
;
INSERT INTO "shop"."reloaded" ("id", "price")
SELECT "id", "price" FROM "shop"."reloaded__tdm_new_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'reloaded' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'reloaded', 'doctor', 'reloaded', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."reloaded__tdm_new_RUN"
;

