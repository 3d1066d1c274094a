-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'starred' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'starred', 'doctor', 'starred', 'DIGEST', 'view', 1, 'DIGEST', 'RUN', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.starred' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.by_check', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'by_check' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 14) = 'by_check__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."by_check__tdm_stage_RUN" AS (
SELECT * FROM "shop"."items"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."by_check__tdm_stage_RUN"
SELECT * FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

CREATE MULTISET TABLE "shop"."by_check__tdm_new_RUN" (
    "id" INTEGER,
    "label" VARCHAR(3) CHARACTER SET LATIN CASESPECIFIC,
    "price" DECIMAL(18,2),
    "sold_on" DATE FORMAT 'YY/MM/DD',
    "changed_at" TIMESTAMP(0),
    "dbt_scd_id" BYTE(4),
    "dbt_updated_at" TIMESTAMP(6),
    "dbt_valid_from" TIMESTAMP(6),
    "dbt_valid_to" TIMESTAMP(6),
    "dbt_is_deleted" VARCHAR(5) CHARACTER SET LATIN
)
PRIMARY INDEX ("id")
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

SELECT TOP 1 "id" FROM "shop"."by_check__tdm_stage_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;
SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."by_check__tdm_stage_RUN"
;

CREATE MULTISET TABLE "shop"."by_check__tdm_delta_RUN" ("id" INTEGER, "label" VARCHAR(3) CHARACTER SET LATIN CASESPECIFIC, "price" DECIMAL(18,2), "sold_on" DATE, "changed_at" TIMESTAMP(0), "dbt_scd_id" BYTE(4), "dbt_updated_at" TIMESTAMP(6), "dbt_valid_from" TIMESTAMP(6), "dbt_valid_to" TIMESTAMP(6), "dbt_is_deleted" VARCHAR(5) CHARACTER SET LATIN CASESPECIFIC, "tdm_inserted" BYTEINT) NO PRIMARY INDEX
;

SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."by_check__tdm_new_RUN"
;

INSERT INTO "shop"."by_check__tdm_delta_RUN"
SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER), CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(3) CASESPECIFIC), CAST(DBT_INTERNAL_SOURCE."price" AS DECIMAL(18,2)), CAST(DBT_INTERNAL_SOURCE."sold_on" AS DATE), CAST(DBT_INTERNAL_SOURCE."changed_at" AS TIMESTAMP(0)), CAST(HASHROW(COALESCE(CAST(DBT_INTERNAL_SOURCE."id" AS VARCHAR(1000)), '') || '|' || CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS VARCHAR(32))) AS BYTE(4)), CAST(CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) AS TIMESTAMP(6)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(NULL AS TIMESTAMP(6)), CAST('False' AS VARCHAR(5) CASESPECIFIC), 1 FROM "shop"."by_check__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE LEFT JOIN "shop"."by_check__tdm_new_RUN" AS DBT_INTERNAL_DEST ON (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)) AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
WHERE CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) IS NULL OR COALESCE(CAST(DBT_INTERNAL_DEST."dbt_is_deleted" AS VARCHAR(5) CASESPECIFIC), 'False') = 'True' OR (CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(3) CASESPECIFIC) <> CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(3) CASESPECIFIC) (CASESPECIFIC) OR (CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(3) CASESPECIFIC) IS NULL AND CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(3) CASESPECIFIC) IS NOT NULL) OR (CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(3) CASESPECIFIC) IS NOT NULL AND CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(3) CASESPECIFIC) IS NULL))
;
INSERT INTO "shop"."by_check__tdm_delta_RUN"
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER), CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(3) CASESPECIFIC), CAST(DBT_INTERNAL_DEST."price" AS DECIMAL(18,2)), CAST(DBT_INTERNAL_DEST."sold_on" AS DATE), CAST(DBT_INTERNAL_DEST."changed_at" AS TIMESTAMP(0)), CAST(HASHROW(COALESCE(CAST(DBT_INTERNAL_DEST."id" AS VARCHAR(1000)), '') || '|' || CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS VARCHAR(32))) AS BYTE(4)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(NULL AS TIMESTAMP(6)), CAST('True' AS VARCHAR(5) CASESPECIFIC), 1 FROM "shop"."by_check__tdm_new_RUN" AS DBT_INTERNAL_DEST
WHERE (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL) AND NOT (COALESCE(CAST(DBT_INTERNAL_DEST."dbt_is_deleted" AS VARCHAR(5) CASESPECIFIC), 'False') = 'True') AND NOT EXISTS (SELECT 1 FROM "shop"."by_check__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;

UPDATE "shop"."by_check__tdm_new_RUN" SET "dbt_is_deleted" = 'False' WHERE "dbt_is_deleted" IS NULL
;
UPDATE DBT_INTERNAL_DEST FROM "shop"."by_check__tdm_new_RUN" AS DBT_INTERNAL_DEST, "shop"."by_check__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
SET "dbt_valid_to" = DBT_INTERNAL_SOURCE."dbt_valid_from"
WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)) AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
;
INSERT INTO "shop"."by_check__tdm_new_RUN" ("id", "label", "price", "sold_on", "changed_at", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted")
SELECT "id", "label", "price", "sold_on", "changed_at", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted" FROM "shop"."by_check__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
WHERE DBT_INTERNAL_SOURCE.tdm_inserted = 1
;

DROP TABLE "shop"."by_check__tdm_delta_RUN"
;

DROP TABLE "shop"."by_check__tdm_stage_RUN"
;

SELECT * FROM "shop"."by_check__tdm_new_RUN" AS "by_check" WHERE dbt_valid_from IS NULL
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'by_check' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'by_check', 'doctor', 'by_check', 'DIGEST', 'snapshot', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label","price","sold_on","changed_at","dbt_scd_id","dbt_updated_at","dbt_valid_from","dbt_valid_to","dbt_is_deleted"]', '["id"]', 'NULL', 'by_check__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."by_check__tdm_new_RUN" TO "shop"."by_check"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'by_check' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'by_check', 'doctor', 'by_check', 'DIGEST', 'snapshot', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label","price","sold_on","changed_at","dbt_scd_id","dbt_updated_at","dbt_valid_from","dbt_valid_to","dbt_is_deleted"]', '["id"]', 'NULL', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'swapped' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'swapped', 'doctor', 'swapped', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST daabd2042e3a||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.swapped' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.by_check', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'by_check' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 14) = 'by_check__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."by_check"
;

CREATE MULTISET TABLE "shop"."by_check__tdm_stage_RUN" AS (
SELECT * FROM "shop"."items"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."by_check__tdm_stage_RUN"
SELECT * FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'by_check__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "id" FROM "shop"."by_check__tdm_stage_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;
SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."by_check__tdm_stage_RUN"
;

CREATE MULTISET TABLE "shop"."by_check__tdm_delta_RUN" ("id" INTEGER, "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC, "price" DECIMAL(18,2), "sold_on" DATE, "changed_at" TIMESTAMP(0), "dbt_scd_id" BYTE(4), "dbt_updated_at" TIMESTAMP(6), "dbt_valid_from" TIMESTAMP(6), "dbt_valid_to" TIMESTAMP(6), "dbt_is_deleted" VARCHAR(5) CHARACTER SET LATIN CASESPECIFIC, "extra" INTEGER, "tdm_inserted" BYTEINT) NO PRIMARY INDEX
;

SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."by_check"
;

INSERT INTO "shop"."by_check__tdm_delta_RUN"
SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER), CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC), CAST(DBT_INTERNAL_SOURCE."price" AS DECIMAL(18,2)), CAST(DBT_INTERNAL_SOURCE."sold_on" AS DATE), CAST(DBT_INTERNAL_SOURCE."changed_at" AS TIMESTAMP(0)), CAST(HASHROW(COALESCE(CAST(DBT_INTERNAL_SOURCE."id" AS VARCHAR(1000)), '') || '|' || CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS VARCHAR(32))) AS BYTE(4)), CAST(CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) AS TIMESTAMP(6)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(NULL AS TIMESTAMP(6)), CAST('False' AS VARCHAR(5) CASESPECIFIC), CAST(DBT_INTERNAL_SOURCE."extra" AS INTEGER), 1 FROM "shop"."by_check__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE LEFT JOIN "shop"."by_check" AS DBT_INTERNAL_DEST ON (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)) AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
WHERE CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) IS NULL OR COALESCE(CAST(DBT_INTERNAL_DEST."dbt_is_deleted" AS VARCHAR(5) CASESPECIFIC), 'False') = 'True' OR (CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) <> CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) (CASESPECIFIC) OR (CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) IS NULL AND CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) IS NOT NULL) OR (CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) IS NOT NULL AND CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) IS NULL))
;
INSERT INTO "shop"."by_check__tdm_delta_RUN"
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER), CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC), CAST(DBT_INTERNAL_DEST."price" AS DECIMAL(18,2)), CAST(DBT_INTERNAL_DEST."sold_on" AS DATE), CAST(DBT_INTERNAL_DEST."changed_at" AS TIMESTAMP(0)), CAST(HASHROW(COALESCE(CAST(DBT_INTERNAL_DEST."id" AS VARCHAR(1000)), '') || '|' || CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS VARCHAR(32))) AS BYTE(4)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(CASE WHEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) > CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) THEN CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) ELSE CAST(CURRENT_TIMESTAMP(6) AS TIMESTAMP(6)) END AS TIMESTAMP(6)), CAST(NULL AS TIMESTAMP(6)), CAST('True' AS VARCHAR(5) CASESPECIFIC), CAST(NULL AS INTEGER), 1 FROM "shop"."by_check" AS DBT_INTERNAL_DEST
WHERE (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL) AND NOT (COALESCE(CAST(DBT_INTERNAL_DEST."dbt_is_deleted" AS VARCHAR(5) CASESPECIFIC), 'False') = 'True') AND NOT EXISTS (SELECT 1 FROM "shop"."by_check__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;

SELECT * FROM (SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) AS "label", CAST(DBT_INTERNAL_SOURCE."price" AS DECIMAL(18,2)) AS "price", CAST(DBT_INTERNAL_SOURCE."sold_on" AS DATE) AS "sold_on", CAST(DBT_INTERNAL_SOURCE."changed_at" AS TIMESTAMP(0)) AS "changed_at", CAST(DBT_INTERNAL_SOURCE."dbt_scd_id" AS BYTE(4)) AS "dbt_scd_id", CAST(DBT_INTERNAL_SOURCE."dbt_updated_at" AS TIMESTAMP(6)) AS "dbt_updated_at", CAST(DBT_INTERNAL_SOURCE."dbt_valid_from" AS TIMESTAMP(6)) AS "dbt_valid_from", CAST(DBT_INTERNAL_SOURCE."dbt_valid_to" AS TIMESTAMP(6)) AS "dbt_valid_to", CAST(DBT_INTERNAL_SOURCE."dbt_is_deleted" AS VARCHAR(5) CASESPECIFIC) AS "dbt_is_deleted", CAST(DBT_INTERNAL_SOURCE."extra" AS INTEGER) AS "extra" FROM "shop"."by_check__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE WHERE DBT_INTERNAL_SOURCE.tdm_inserted = 1
UNION ALL
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) AS "label", CAST(DBT_INTERNAL_DEST."price" AS DECIMAL(18,2)) AS "price", CAST(DBT_INTERNAL_DEST."sold_on" AS DATE) AS "sold_on", CAST(DBT_INTERNAL_DEST."changed_at" AS TIMESTAMP(0)) AS "changed_at", CAST(DBT_INTERNAL_DEST."dbt_scd_id" AS BYTE(4)) AS "dbt_scd_id", CAST(DBT_INTERNAL_DEST."dbt_updated_at" AS TIMESTAMP(6)) AS "dbt_updated_at", CAST(DBT_INTERNAL_DEST."dbt_valid_from" AS TIMESTAMP(6)) AS "dbt_valid_from", CAST(COALESCE(DBT_INTERNAL_SOURCE."dbt_valid_from", CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6))) AS TIMESTAMP(6)) AS "dbt_valid_to", CAST(COALESCE(CAST(DBT_INTERNAL_DEST."dbt_is_deleted" AS VARCHAR(5) CASESPECIFIC), 'False') AS VARCHAR(5) CASESPECIFIC) AS "dbt_is_deleted", CAST(NULL AS INTEGER) AS "extra" FROM "shop"."by_check" AS DBT_INTERNAL_DEST LEFT JOIN "shop"."by_check__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE ON (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)) AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)) AS "by_check" WHERE dbt_valid_from IS NULL
;

ALTER TABLE "shop"."by_check" ADD "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC, ADD "extra" INTEGER
;

UPDATE "shop"."by_check" SET "dbt_is_deleted" = 'False' WHERE "dbt_is_deleted" IS NULL
;
UPDATE DBT_INTERNAL_DEST FROM "shop"."by_check" AS DBT_INTERNAL_DEST, "shop"."by_check__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
SET "dbt_valid_to" = DBT_INTERNAL_SOURCE."dbt_valid_from"
WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)) AND (CAST(DBT_INTERNAL_DEST."dbt_valid_to" AS TIMESTAMP(6)) IS NULL)
;
INSERT INTO "shop"."by_check" ("id", "label", "price", "sold_on", "changed_at", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted", "extra")
SELECT "id", "label", "price", "sold_on", "changed_at", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted", "extra" FROM "shop"."by_check__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
WHERE DBT_INTERNAL_SOURCE.tdm_inserted = 1
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'by_check' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'by_check', 'doctor', 'by_check', 'DIGEST', 'snapshot', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label","price","sold_on","changed_at","extra","dbt_scd_id","dbt_updated_at","dbt_valid_from","dbt_valid_to","dbt_is_deleted"]', '["id"]', 'NULL', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."by_check__tdm_delta_RUN"
;

DROP TABLE "shop"."by_check__tdm_stage_RUN"
;

