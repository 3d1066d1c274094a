-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=plain_view;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'items' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'items', 'doctor', 'items', 'DIGEST', 'seed', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.items' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.plain_view', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

REPLACE VIEW "shop"."plain_view__tdm_new_RUN" AS
LOCKING ROW FOR ACCESS
WITH "base__2" AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM "base__2" AS "base" WHERE price IS NOT NULL
),
base AS (SELECT * FROM "__dbt__cte__priced" AS "priced")
 SELECT id, label FROM base
;

SELECT
CAST(COUNT(id) AS BIGINT) - CAST(COUNT(DISTINCT id) AS BIGINT) /* unique_plain_view_id */,
MAX(CASE WHEN id IS NULL THEN 1 ELSE 0 END) /* not_null_plain_view_id */,
MAX(CASE WHEN id NOT IN (1, 2, 3) THEN 1 ELSE 0 END) /* accepted_values_plain_view_id */
FROM "shop"."plain_view__tdm_new_RUN" AS "plain_view"
;

SELECT child_rows.from_field
FROM (SELECT id AS from_field FROM "shop"."plain_view__tdm_new_RUN" AS "plain_view" WHERE id IS NOT NULL) AS child_rows
LEFT JOIN (SELECT id AS to_field FROM "shop"."items") AS parent_rows ON child_rows.from_field = parent_rows.to_field
WHERE parent_rows.to_field IS NULL
;

DROP VIEW "shop"."plain_view__tdm_new_RUN"
;

REPLACE VIEW "shop"."plain_view" AS
LOCKING ROW FOR ACCESS
WITH "base__2" AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM "base__2" AS "base" WHERE price IS NOT NULL
),
base AS (SELECT * FROM "__dbt__cte__priced" AS "priced")
 SELECT id, label FROM base
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=plain_view;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.noted' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.plain_view', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

REPLACE VIEW "shop"."plain_view__tdm_new_RUN" AS
LOCKING ROW FOR ACCESS
WITH "base__2" AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM "base__2" AS "base" WHERE price IS NOT NULL
),
base AS (SELECT * FROM "__dbt__cte__priced" AS "priced")
 SELECT id, label FROM base
;

SELECT
CAST(COUNT(id) AS BIGINT) - CAST(COUNT(DISTINCT id) AS BIGINT) /* unique_plain_view_id */,
MAX(CASE WHEN id IS NULL THEN 1 ELSE 0 END) /* not_null_plain_view_id */,
MAX(CASE WHEN id NOT IN (1, 2, 3) THEN 1 ELSE 0 END) /* accepted_values_plain_view_id */
FROM "shop"."plain_view__tdm_new_RUN" AS "plain_view"
;

SELECT child_rows.from_field
FROM (SELECT id AS from_field FROM "shop"."plain_view__tdm_new_RUN" AS "plain_view" WHERE id IS NOT NULL) AS child_rows
LEFT JOIN (SELECT id AS to_field FROM "shop"."items") AS parent_rows ON child_rows.from_field = parent_rows.to_field
WHERE parent_rows.to_field IS NULL
;

DROP VIEW "shop"."plain_view__tdm_new_RUN"
;

REPLACE VIEW "shop"."plain_view" AS
LOCKING ROW FOR ACCESS
WITH "base__2" AS (SELECT * FROM "shop"."items"),
"__dbt__cte__priced" AS (
 SELECT * FROM "base__2" AS "base" WHERE price IS NOT NULL
),
base AS (SELECT * FROM "__dbt__cte__priced" AS "priced")
 SELECT id, label FROM base
;

