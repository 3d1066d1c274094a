-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=swapped;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.replaced' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.swapped', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE SET TABLE "shop"."swapped__tdm_new_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT * FROM "__dbt__cte__priced" AS "priced"
) WITH NO DATA
UNIQUE PRIMARY INDEX (id)
;

INSERT INTO "shop"."swapped__tdm_new_RUN"
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT * FROM "__dbt__cte__priced" AS "priced"
;

RENAME TABLE "shop"."swapped__tdm_new_RUN" TO "shop"."swapped"
;

COLLECT STATISTICS COLUMN ("id"), COLUMN ("id", "label") ON "shop"."swapped"
;

GRANT SELECT ON "shop"."swapped" TO PUBLIC
;

COMMENT ON TABLE "shop"."swapped" IS 'It''s a comment.'
;

/* prepared, not run */ SELECT * FROM "shop"."swapped"
;

COMMENT ON COLUMN "shop"."swapped"."id" IS 'A key.'
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=swapped;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'starred' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'starred', 'doctor', 'starred', 'DIGEST', 'view', 1, 'DIGEST', 'RUN', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.starred' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.swapped', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE SET TABLE "shop"."swapped__tdm_new_RUN" AS (
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT * FROM "__dbt__cte__priced" AS "priced"
) WITH NO DATA
UNIQUE PRIMARY INDEX (id)
;

INSERT INTO "shop"."swapped__tdm_new_RUN"
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT * FROM "__dbt__cte__priced" AS "priced"
;

SELECT UserName, AccessRight, ColumnName, GrantAuthority, GrantorName FROM DBC.AllRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'swapped' (NOT CASESPECIFIC) AND UPPER(UserName) <> UPPER(USER)
UNION ALL
SELECT RoleName, AccessRight, ColumnName, 'N', GrantorName FROM DBC.AllRoleRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'swapped' (NOT CASESPECIFIC)
;
SELECT TableName, ColumnName, Nullable, ColumnConstraint FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'swapped' (NOT CASESPECIFIC) OR TableName = 'swapped__tdm_new_RUN' (NOT CASESPECIFIC)) ORDER BY ColumnId
;
SELECT TableName, IndexNumber, IndexName, UniqueFlag, ColumnName, IndexType FROM DBC.IndicesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'swapped' (NOT CASESPECIFIC) OR TableName = 'swapped__tdm_new_RUN' (NOT CASESPECIFIC)) AND IndexType IN ('P', 'Q', 'K', 'U', 'S', 'V')
ORDER BY IndexNumber, ColumnPosition
;
SELECT TableName, ConstraintText FROM DBC.Table_LevelConstraintsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'swapped' (NOT CASESPECIFIC) OR TableName = 'swapped__tdm_new_RUN' (NOT CASESPECIFIC))
;
SELECT ChildTable, ChildKeyColumn, ParentDB, ParentTable FROM DBC.All_RI_ChildrenV WHERE ChildDB = 'shop' (NOT CASESPECIFIC) AND (ChildTable = 'swapped' (NOT CASESPECIFIC) OR ChildTable = 'swapped__tdm_new_RUN' (NOT CASESPECIFIC))
;

SELECT COUNT(*) FROM DBC.TablesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'swapped' (NOT CASESPECIFIC)
AND CreateTimeStamp > (SELECT MAX(committed_at) FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'swapped' AND project_name = 'doctor')
;

GRANT SELECT ON "shop"."swapped__tdm_new_RUN" TO PUBLIC
;

COMMENT ON COLUMN "shop"."swapped__tdm_new_RUN"."id" IS 'A key.'
;

COMMENT ON TABLE "shop"."swapped__tdm_new_RUN" IS 'It''s a comment.'
;

RENAME TABLE "shop"."swapped" TO "shop"."swapped__tdm_old_RUN"
;

RENAME TABLE "shop"."swapped__tdm_new_RUN" TO "shop"."swapped"
;

DROP TABLE "shop"."swapped__tdm_old_RUN"
;

COLLECT STATISTICS COLUMN ("id"), COLUMN ("id", "label") ON "shop"."swapped"
;

COMMENT ON TABLE "shop"."swapped" IS 'It''s a comment.'
;

/* prepared, not run */ SELECT * FROM "shop"."swapped"
;

COMMENT ON COLUMN "shop"."swapped"."id" IS 'A key.'
;

