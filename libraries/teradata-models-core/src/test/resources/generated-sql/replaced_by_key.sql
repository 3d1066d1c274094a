-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=replaced_by_key;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.noted' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.replaced_by_key', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'replaced_by_key' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 21) = 'replaced_by_key__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."replaced_by_key__tdm_new_RUN" AS (
SELECT id, label FROM "shop"."plain_view"
) WITH NO DATA
;

INSERT INTO "shop"."replaced_by_key__tdm_new_RUN"
SELECT id, label FROM "shop"."plain_view"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'replaced_by_key__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM "shop"."replaced_by_key__tdm_new_RUN" AS "replaced_by_key"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'replaced_by_key' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'replaced_by_key', 'doctor', 'replaced_by_key', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label"]', '[]', '', 'replaced_by_key__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."replaced_by_key__tdm_new_RUN" TO "shop"."replaced_by_key"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'replaced_by_key' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'replaced_by_key', 'doctor', 'replaced_by_key', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label"]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=replaced_by_key;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.replaced' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.replaced_by_key', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'replaced_by_key' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 21) = 'replaced_by_key__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."replaced_by_key"
;

CREATE MULTISET TABLE "shop"."replaced_by_key__tdm_stage_RUN" AS (
SELECT id, label FROM "shop"."plain_view"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."replaced_by_key__tdm_stage_RUN"
SELECT id, label FROM "shop"."plain_view"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'replaced_by_key' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'replaced_by_key' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'replaced_by_key' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'replaced_by_key__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT CAST(COUNT(*) AS BIGINT) FROM (SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."replaced_by_key__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE) AS DBT_INTERNAL_DEST WHERE (id IN (SELECT id FROM "shop"."plain_view")
)
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."replaced_by_key__tdm_stage_RUN"
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM (SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."replaced_by_key__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
UNION ALL
SELECT * FROM (SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."replaced_by_key" AS DBT_INTERNAL_DEST
EXCEPT ALL
SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) AS "label" FROM "shop"."replaced_by_key" AS DBT_INTERNAL_DEST WHERE (id IN (SELECT id FROM "shop"."plain_view")
)) AS tdm_kept) AS "replaced_by_key"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

ALTER TABLE "shop"."replaced_by_key" ADD "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC
;

DELETE FROM "shop"."replaced_by_key" AS DBT_INTERNAL_DEST
WHERE (id IN (SELECT id FROM "shop"."plain_view")
)
;
INSERT INTO "shop"."replaced_by_key" ("id", "label")
SELECT "id", "label" FROM "shop"."replaced_by_key__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'replaced_by_key' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'replaced_by_key', 'doctor', 'replaced_by_key', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label"]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."replaced_by_key__tdm_stage_RUN"
;

