-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=batched;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.appended' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.batched', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'batched' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 13) = 'batched__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."batched__tdm_stage_RUN" AS (
WITH tdm_batch AS (
SELECT id, sold_on FROM "shop"."items"
)
SELECT * FROM tdm_batch WHERE ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00') OR "sold_on" IS NULL
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."batched__tdm_stage_RUN"
WITH tdm_batch AS (
SELECT id, sold_on FROM "shop"."items"
)
SELECT * FROM tdm_batch WHERE ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00') OR "sold_on" IS NULL
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

CREATE MULTISET TABLE "shop"."batched__tdm_new_RUN" (
    "id" INTEGER,
    "sold_on" DATE FORMAT 'YY/MM/DD'
)
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

SELECT TOP 1 "sold_on" FROM "shop"."batched__tdm_stage_RUN" AS DBT_INTERNAL_DEST WHERE CASE WHEN ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00'
) THEN 1 ELSE 0 END = 0
;

DELETE FROM "shop"."batched__tdm_new_RUN" AS DBT_INTERNAL_DEST
WHERE ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00'
)
;
INSERT INTO "shop"."batched__tdm_new_RUN" ("id", "sold_on")
SELECT "id", "sold_on" FROM "shop"."batched__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;

DROP TABLE "shop"."batched__tdm_stage_RUN"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'batched' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'batched', 'doctor', 'batched', 'DIGEST', 'microbatch', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","sold_on"]', '[]', '2024-01-01T00:00/2024-06-02T00:00', 'batched__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."batched__tdm_new_RUN" TO "shop"."batched"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'batched' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'batched', 'doctor', 'batched', 'DIGEST', 'microbatch', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","sold_on"]', '[]', '2024-01-01T00:00/2024-06-02T00:00', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=batched;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.appended' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.batched', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'batched' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 13) = 'batched__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."batched"
;

CREATE MULTISET TABLE "shop"."batched__tdm_stage_RUN" AS (
WITH tdm_batch AS (
SELECT id, sold_on FROM "shop"."items"
)
SELECT * FROM tdm_batch WHERE ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00') OR "sold_on" IS NULL
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."batched__tdm_stage_RUN"
WITH tdm_batch AS (
SELECT id, sold_on FROM "shop"."items"
)
SELECT * FROM tdm_batch WHERE ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00') OR "sold_on" IS NULL
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'batched__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "sold_on" FROM "shop"."batched__tdm_stage_RUN" AS DBT_INTERNAL_DEST WHERE CASE WHEN ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00'
) THEN 1 ELSE 0 END = 0
;

DELETE FROM "shop"."batched" AS DBT_INTERNAL_DEST
WHERE ("sold_on" >= TIMESTAMP '2024-01-01 00:00:00' AND "sold_on" < TIMESTAMP '2025-01-01 00:00:00'
)
;
INSERT INTO "shop"."batched" ("id", "sold_on")
SELECT "id", "sold_on" FROM "shop"."batched__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'batched' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'batched', 'doctor', 'batched', 'DIGEST', 'microbatch', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","sold_on"]', '[]', '2024-01-01T00:00/2024-06-03T00:00', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."batched__tdm_stage_RUN"
;

