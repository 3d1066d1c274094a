-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=merged_otherwise;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.history' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.merged_otherwise', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'merged_otherwise' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 22) = 'merged_otherwise__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."merged_otherwise__tdm_new_RUN" AS (
SELECT id, label FROM "shop"."items"
) WITH NO DATA
PRIMARY INDEX (label)
;

INSERT INTO "shop"."merged_otherwise__tdm_new_RUN"
SELECT id, label FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "id" FROM "shop"."merged_otherwise__tdm_new_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'merged_otherwise' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'merged_otherwise', 'doctor', 'merged_otherwise', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', 'merged_otherwise__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."merged_otherwise__tdm_new_RUN" TO "shop"."merged_otherwise"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'merged_otherwise' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'merged_otherwise', 'doctor', 'merged_otherwise', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=merged_otherwise;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.merged' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.merged_otherwise', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'merged_otherwise' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 22) = 'merged_otherwise__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."merged_otherwise"
;

CREATE MULTISET TABLE "shop"."merged_otherwise__tdm_stage_RUN" AS (
SELECT id, label FROM "shop"."items"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."merged_otherwise__tdm_stage_RUN"
SELECT id, label FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TOP 1 "label" FROM "shop"."merged_otherwise__tdm_stage_RUN" WHERE CHARACTER_LENGTH(TRIM(TRAILING FROM "label")) > 3
;

SELECT TOP 1 "id" FROM "shop"."merged_otherwise__tdm_stage_RUN" GROUP BY "id" HAVING COUNT(*) > 1
;
SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END) FROM "shop"."merged_otherwise__tdm_stage_RUN"
;

SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

SHOW TABLE "shop"."merged_otherwise"
;

CREATE MULTISET TABLE "shop"."merged_otherwise__tdm_new_RUN" (
    "id" INTEGER,
    "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC
)
PRIMARY INDEX (label)
;

SHOW TABLE "shop"."merged_otherwise__tdm_new_RUN"
;

INSERT INTO "shop"."merged_otherwise__tdm_new_RUN" ("id", "label")
SELECT "id", "label" FROM "shop"."merged_otherwise"
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."merged_otherwise"
;

SELECT UserName, AccessRight, ColumnName, GrantAuthority, GrantorName FROM DBC.AllRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise' (NOT CASESPECIFIC) AND UPPER(UserName) <> UPPER(USER)
UNION ALL
SELECT RoleName, AccessRight, ColumnName, 'N', GrantorName FROM DBC.AllRoleRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'merged_otherwise' (NOT CASESPECIFIC)
;
SELECT TableName, ColumnName, Nullable, ColumnConstraint FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'merged_otherwise' (NOT CASESPECIFIC) OR TableName = 'merged_otherwise__tdm_new_RUN' (NOT CASESPECIFIC)) ORDER BY ColumnId
;
SELECT TableName, IndexNumber, IndexName, UniqueFlag, ColumnName, IndexType FROM DBC.IndicesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'merged_otherwise' (NOT CASESPECIFIC) OR TableName = 'merged_otherwise__tdm_new_RUN' (NOT CASESPECIFIC)) AND IndexType IN ('P', 'Q', 'K', 'U', 'S', 'V')
ORDER BY IndexNumber, ColumnPosition
;
SELECT TableName, ConstraintText FROM DBC.Table_LevelConstraintsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'merged_otherwise' (NOT CASESPECIFIC) OR TableName = 'merged_otherwise__tdm_new_RUN' (NOT CASESPECIFIC))
;
SELECT ChildTable, ChildKeyColumn, ParentDB, ParentTable FROM DBC.All_RI_ChildrenV WHERE ChildDB = 'shop' (NOT CASESPECIFIC) AND (ChildTable = 'merged_otherwise' (NOT CASESPECIFIC) OR ChildTable = 'merged_otherwise__tdm_new_RUN' (NOT CASESPECIFIC))
;

RENAME TABLE "shop"."merged_otherwise" TO "shop"."merged_otherwise__tdm_old_RUN"
;

RENAME TABLE "shop"."merged_otherwise__tdm_new_RUN" TO "shop"."merged_otherwise"
;

DROP TABLE "shop"."merged_otherwise__tdm_old_RUN"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'merged_otherwise' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'merged_otherwise', 'doctor', 'merged_otherwise', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

INSERT INTO "shop"."merged_otherwise" ("id", "label")
SELECT "id", "label" FROM "shop"."merged_otherwise__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
WHERE NOT EXISTS (SELECT 1 FROM "shop"."merged_otherwise" AS DBT_INTERNAL_DEST WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;
UPDATE DBT_INTERNAL_DEST FROM "shop"."merged_otherwise" AS DBT_INTERNAL_DEST, "shop"."merged_otherwise__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
SET "label" = DBT_INTERNAL_SOURCE."label"
WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'merged_otherwise' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'merged_otherwise', 'doctor', 'merged_otherwise', 'DIGEST', 'incremental', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label"]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."merged_otherwise__tdm_stage_RUN"
;

