-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'swapped' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'swapped', 'doctor', 'swapped', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST daabd2042e3a||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.swapped' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.by_note', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'by_note' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 13) = 'by_note__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."by_note__tdm_stage_RUN" AS (
SELECT id, note FROM "shop"."noted"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."by_note__tdm_stage_RUN"
SELECT id, note FROM "shop"."noted"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

CREATE MULTISET TABLE "shop"."by_note__tdm_new_RUN" (
    "id" INTEGER,
    "note" CLOB(1000) CHARACTER SET LATIN,
    "dbt_scd_id" BYTE(4),
    "dbt_updated_at" TIMESTAMP(6),
    "dbt_valid_from" TIMESTAMP(6),
    "dbt_valid_to" TIMESTAMP(6)
)
PRIMARY INDEX ("id")
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

SELECT TOP 1 "id" FROM "shop"."by_note__tdm_stage_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;
SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."by_note__tdm_stage_RUN"
;

CREATE MULTISET TABLE "shop"."by_note__tdm_delta_RUN" ("id" INTEGER, "note" CLOB(1000) CHARACTER SET LATIN, "dbt_scd_id" BYTE(4), "dbt_updated_at" TIMESTAMP(6), "dbt_valid_from" TIMESTAMP(6), "dbt_valid_to" TIMESTAMP(6), "tdm_inserted" BYTEINT) NO PRIMARY INDEX
;

SELECT MAX(CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)))) FROM "shop"."by_note__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;

INSERT INTO "shop"."by_note__tdm_delta_RUN"
SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER), CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), CAST(HASHROW(COALESCE(CAST(DBT_INTERNAL_SOURCE."id" AS VARCHAR(1000)), '') || '|' || CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS VARCHAR(32))) AS BYTE(4)), CAST(CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) AS TIMESTAMP(6)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(NULL AS TIMESTAMP(6)), 1 FROM "shop"."by_note__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE LEFT JOIN "shop"."by_note__tdm_new_RUN" AS DBT_INTERNAL_DEST ON DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
WHERE CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) IS NULL OR 1 = 0 OR (CAST(DBT_INTERNAL_DEST."id" AS INTEGER) <> CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) OR (CAST(DBT_INTERNAL_DEST."id" AS INTEGER) IS NULL AND CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) IS NOT NULL) OR (CAST(DBT_INTERNAL_DEST."id" AS INTEGER) IS NOT NULL AND CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) IS NULL))
 OR (CHARACTER_LENGTH(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000))) <> CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000))) OR (CHARACTER_LENGTH(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000))) IS NULL AND CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000))) IS NOT NULL) OR (CHARACTER_LENGTH(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000))) IS NOT NULL AND CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000))) IS NULL)) OR (CAST(SUBSTR(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) <> CAST(SUBSTR(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) (CASESPECIFIC) OR (CAST(SUBSTR(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NULL AND CAST(SUBSTR(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NOT NULL) OR (CAST(SUBSTR(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NOT NULL AND CAST(SUBSTR(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NULL))
;

UPDATE DBT_INTERNAL_DEST FROM "shop"."by_note__tdm_new_RUN" AS DBT_INTERNAL_DEST, "shop"."by_note__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
SET "dbt_valid_to" = DBT_INTERNAL_SOURCE."dbt_valid_from"
WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
;
INSERT INTO "shop"."by_note__tdm_new_RUN" ("id", "note", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to")
SELECT "id", "note", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to" FROM "shop"."by_note__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
WHERE DBT_INTERNAL_SOURCE.tdm_inserted = 1
;

DROP TABLE "shop"."by_note__tdm_delta_RUN"
;

DROP TABLE "shop"."by_note__tdm_stage_RUN"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'by_note' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'by_note', 'doctor', 'by_note', 'DIGEST', 'snapshot', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","note","dbt_scd_id","dbt_updated_at","dbt_valid_from","dbt_valid_to"]', '["id"]', 'NULL', 'by_note__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."by_note__tdm_new_RUN" TO "shop"."by_note"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'by_note' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'by_note', 'doctor', 'by_note', 'DIGEST', 'snapshot', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","note","dbt_scd_id","dbt_updated_at","dbt_valid_from","dbt_valid_to"]', '["id"]', 'NULL', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.by_check' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.by_note', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'by_note' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 13) = 'by_note__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."by_note"
;

CREATE MULTISET TABLE "shop"."by_note__tdm_stage_RUN" AS (
SELECT id, note FROM "shop"."noted"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."by_note__tdm_stage_RUN"
SELECT id, note FROM "shop"."noted"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_note__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "id" FROM "shop"."by_note__tdm_stage_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;
SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."by_note__tdm_stage_RUN"
;

CREATE MULTISET TABLE "shop"."by_note__tdm_delta_RUN" ("id" INTEGER, "note" CLOB(1000) CHARACTER SET LATIN, "dbt_scd_id" BYTE(4), "dbt_updated_at" TIMESTAMP(6), "dbt_valid_from" TIMESTAMP(6), "dbt_valid_to" TIMESTAMP(6), "tdm_inserted" BYTEINT) NO PRIMARY INDEX
;

SELECT MAX(CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)))) FROM "shop"."by_note__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;

INSERT INTO "shop"."by_note__tdm_delta_RUN"
SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER), CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), CAST(HASHROW(COALESCE(CAST(DBT_INTERNAL_SOURCE."id" AS VARCHAR(1000)), '') || '|' || CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS VARCHAR(32))) AS BYTE(4)), CAST(CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) AS TIMESTAMP(6)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(NULL AS TIMESTAMP(6)), 1 FROM "shop"."by_note__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE LEFT JOIN "shop"."by_note" AS DBT_INTERNAL_DEST ON DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
WHERE CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) IS NULL OR 1 = 0 OR (CAST(DBT_INTERNAL_DEST."id" AS INTEGER) <> CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) OR (CAST(DBT_INTERNAL_DEST."id" AS INTEGER) IS NULL AND CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) IS NOT NULL) OR (CAST(DBT_INTERNAL_DEST."id" AS INTEGER) IS NOT NULL AND CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) IS NULL))
 OR (CHARACTER_LENGTH(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000))) <> CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000))) OR (CHARACTER_LENGTH(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000))) IS NULL AND CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000))) IS NOT NULL) OR (CHARACTER_LENGTH(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000))) IS NOT NULL AND CHARACTER_LENGTH(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000))) IS NULL)) OR (CAST(SUBSTR(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) <> CAST(SUBSTR(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) (CASESPECIFIC) OR (CAST(SUBSTR(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NULL AND CAST(SUBSTR(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NOT NULL) OR (CAST(SUBSTR(CAST(DBT_INTERNAL_DEST."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NOT NULL AND CAST(SUBSTR(CAST(DBT_INTERNAL_SOURCE."note" AS CLOB(1000)), 1, 32000) AS VARCHAR(32000)) IS NULL))
;

UPDATE DBT_INTERNAL_DEST FROM "shop"."by_note" AS DBT_INTERNAL_DEST, "shop"."by_note__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
SET "dbt_valid_to" = DBT_INTERNAL_SOURCE."dbt_valid_from"
WHERE DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
;
INSERT INTO "shop"."by_note" ("id", "note", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to")
SELECT "id", "note", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to" FROM "shop"."by_note__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
WHERE DBT_INTERNAL_SOURCE.tdm_inserted = 1
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'by_note' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'by_note', 'doctor', 'by_note', 'DIGEST', 'snapshot', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","note","dbt_scd_id","dbt_updated_at","dbt_valid_from","dbt_valid_to"]', '["id"]', 'NULL', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."by_note__tdm_delta_RUN"
;

DROP TABLE "shop"."by_note__tdm_stage_RUN"
;

