-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=changes_kind;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'behind_view' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'behind_view', 'doctor', 'behind_view', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.behind_view' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.changes_kind', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."changes_kind__tdm_new_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id FROM "__dbt__cte__priced" AS "priced"
) WITH NO DATA
;

INSERT INTO "shop"."changes_kind__tdm_new_RUN"
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id FROM "__dbt__cte__priced" AS "priced"
;

RENAME TABLE "shop"."changes_kind__tdm_new_RUN" TO "shop"."changes_kind"
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=changes_kind;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.both_sets' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.changes_kind', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

/* prepared, not run */ SELECT * FROM "shop"."changes_kind"
;

SELECT COUNT(*) FROM DBC.TablesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'changes_kind' (NOT CASESPECIFIC)
AND CreateTimeStamp > (SELECT MAX(committed_at) FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'changes_kind' AND project_name = 'doctor')
;

REPLACE VIEW "shop"."changes_kind__tdm_new_RUN" AS
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id FROM "__dbt__cte__priced" AS "priced"
;

SELECT UserName, AccessRight, ColumnName, GrantAuthority, GrantorName FROM DBC.AllRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'changes_kind' (NOT CASESPECIFIC) AND UPPER(UserName) <> UPPER(USER)
UNION ALL
SELECT RoleName, AccessRight, ColumnName, 'N', GrantorName FROM DBC.AllRoleRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'changes_kind' (NOT CASESPECIFIC)
;
SELECT TableName, ColumnName, Nullable, ColumnConstraint FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'changes_kind' (NOT CASESPECIFIC) OR TableName = 'changes_kind__tdm_new_RUN' (NOT CASESPECIFIC)) ORDER BY ColumnId
;
SELECT TableName, IndexNumber, IndexName, UniqueFlag, ColumnName, IndexType FROM DBC.IndicesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'changes_kind' (NOT CASESPECIFIC) OR TableName = 'changes_kind__tdm_new_RUN' (NOT CASESPECIFIC)) AND IndexType IN ('P', 'Q', 'K', 'U', 'S', 'V')
ORDER BY IndexNumber, ColumnPosition
;
SELECT TableName, ConstraintText FROM DBC.Table_LevelConstraintsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'changes_kind' (NOT CASESPECIFIC) OR TableName = 'changes_kind__tdm_new_RUN' (NOT CASESPECIFIC))
;
SELECT ChildTable, ChildKeyColumn, ParentDB, ParentTable FROM DBC.All_RI_ChildrenV WHERE ChildDB = 'shop' (NOT CASESPECIFIC) AND (ChildTable = 'changes_kind' (NOT CASESPECIFIC) OR ChildTable = 'changes_kind__tdm_new_RUN' (NOT CASESPECIFIC))
;

RENAME TABLE "shop"."changes_kind" TO "shop"."changes_kind__tdm_old_RUN"
;

RENAME VIEW "shop"."changes_kind__tdm_new_RUN" TO "shop"."changes_kind"
;

DROP TABLE "shop"."changes_kind__tdm_old_RUN"
;

