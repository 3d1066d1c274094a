-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=promised;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.merged_otherwise' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.promised', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

/* prepared, not run */ WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

CREATE MULTISET TABLE "shop"."promised__tdm_new_RUN" (
    "id" INTEGER NOT NULL,
    "label" VARCHAR(20) CHARACTER SET UNICODE NOT NULL,
    PRIMARY KEY ("id"),
    CHECK (id > 0),
    UNIQUE ("label")
)
;

INSERT INTO "shop"."promised__tdm_new_RUN" ("id", "label")
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

RENAME TABLE "shop"."promised__tdm_new_RUN" TO "shop"."promised"
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=promised;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.merged_otherwise' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.promised', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

/* prepared, not run */ WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

CREATE MULTISET TABLE "shop"."promised__tdm_new_RUN" (
    "id" INTEGER NOT NULL,
    "label" VARCHAR(20) CHARACTER SET UNICODE NOT NULL,
    PRIMARY KEY ("id"),
    CHECK (id > 0),
    UNIQUE ("label")
)
;

INSERT INTO "shop"."promised__tdm_new_RUN" ("id", "label")
WITH base AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM base WHERE price IS NOT NULL
)
SELECT id, label FROM "__dbt__cte__priced" AS "priced"
;

SELECT UserName, AccessRight, ColumnName, GrantAuthority, GrantorName FROM DBC.AllRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'promised' (NOT CASESPECIFIC) AND UPPER(UserName) <> UPPER(USER)
UNION ALL
SELECT RoleName, AccessRight, ColumnName, 'N', GrantorName FROM DBC.AllRoleRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'promised' (NOT CASESPECIFIC)
;
SELECT TableName, ColumnName, Nullable, ColumnConstraint FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'promised' (NOT CASESPECIFIC) OR TableName = 'promised__tdm_new_RUN' (NOT CASESPECIFIC)) ORDER BY ColumnId
;
SELECT TableName, IndexNumber, IndexName, UniqueFlag, ColumnName, IndexType FROM DBC.IndicesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'promised' (NOT CASESPECIFIC) OR TableName = 'promised__tdm_new_RUN' (NOT CASESPECIFIC)) AND IndexType IN ('P', 'Q', 'K', 'U', 'S', 'V')
ORDER BY IndexNumber, ColumnPosition
;
SELECT TableName, ConstraintText FROM DBC.Table_LevelConstraintsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'promised' (NOT CASESPECIFIC) OR TableName = 'promised__tdm_new_RUN' (NOT CASESPECIFIC))
;
SELECT ChildTable, ChildKeyColumn, ParentDB, ParentTable FROM DBC.All_RI_ChildrenV WHERE ChildDB = 'shop' (NOT CASESPECIFIC) AND (ChildTable = 'promised' (NOT CASESPECIFIC) OR ChildTable = 'promised__tdm_new_RUN' (NOT CASESPECIFIC))
;

RENAME TABLE "shop"."promised" TO "shop"."promised__tdm_old_RUN"
;

RENAME TABLE "shop"."promised__tdm_new_RUN" TO "shop"."promised"
;

DROP TABLE "shop"."promised__tdm_old_RUN"
;

