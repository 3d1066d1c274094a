-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=deleted_and_inserted;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.both_sets' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.deleted_and_inserted', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'deleted_and_inserted' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 26) = 'deleted_and_inserted__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."deleted_and_inserted__tdm_new_RUN" AS (
SELECT id, price FROM "shop"."items"
) WITH NO DATA
PRIMARY INDEX ("id")
;

INSERT INTO "shop"."deleted_and_inserted__tdm_new_RUN"
SELECT id, price FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'deleted_and_inserted__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM "shop"."deleted_and_inserted__tdm_new_RUN" AS "deleted_and_inserted"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'deleted_and_inserted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'deleted_and_inserted', 'doctor', 'deleted_and_inserted', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","price"]', '["id"]', '', 'deleted_and_inserted__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."deleted_and_inserted__tdm_new_RUN" TO "shop"."deleted_and_inserted"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'deleted_and_inserted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'deleted_and_inserted', 'doctor', 'deleted_and_inserted', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","price"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=deleted_and_inserted;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'changes_kind' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'changes_kind', 'doctor', 'changes_kind', 'DIGEST', 'view', 1, 'DIGEST', 'RUN', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.changes_kind' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.deleted_and_inserted', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'deleted_and_inserted' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 26) = 'deleted_and_inserted__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."deleted_and_inserted"
;

CREATE MULTISET TABLE "shop"."deleted_and_inserted__tdm_stage_RUN" AS (
SELECT id, label FROM "shop"."items"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."deleted_and_inserted__tdm_stage_RUN"
SELECT id, label FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'deleted_and_inserted' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'deleted_and_inserted' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'deleted_and_inserted' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'deleted_and_inserted__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."deleted_and_inserted__tdm_stage_RUN"
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM (SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."deleted_and_inserted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
UNION ALL
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(NULL AS VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC) AS "label" FROM "shop"."deleted_and_inserted" AS DBT_INTERNAL_DEST WHERE NOT EXISTS (SELECT 1 FROM "shop"."deleted_and_inserted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))) AS "deleted_and_inserted"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

ALTER TABLE "shop"."deleted_and_inserted" ADD "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC
;

DELETE FROM "shop"."deleted_and_inserted" AS DBT_INTERNAL_DEST
WHERE EXISTS (SELECT 1 FROM "shop"."deleted_and_inserted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;
INSERT INTO "shop"."deleted_and_inserted" ("id", "label")
SELECT "id", "label" FROM "shop"."deleted_and_inserted__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'deleted_and_inserted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'deleted_and_inserted', 'doctor', 'deleted_and_inserted', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

ALTER TABLE "shop"."deleted_and_inserted" DROP "price"
;

DROP TABLE "shop"."deleted_and_inserted__tdm_stage_RUN"
;

