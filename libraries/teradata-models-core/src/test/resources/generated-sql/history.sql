-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;model=history;' FOR SESSION
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'changes_kind' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'changes_kind', 'doctor', 'changes_kind', 'DIGEST', 'table', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.changes_kind' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.history', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'history' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 13) = 'history__tdm_' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."history__tdm_stage_RUN" AS (
SELECT id, label, changed_at FROM "shop"."items"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."history__tdm_stage_RUN"
SELECT id, label, changed_at FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

CREATE MULTISET TABLE "shop"."history__tdm_new_RUN" (
    "id" INTEGER,
    "label" VARCHAR(3) CHARACTER SET LATIN CASESPECIFIC,
    "valid" PERIOD(TIMESTAMP(0))
)
PRIMARY INDEX ("id")
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END), MAX(CASE WHEN "changed_at" IS NULL THEN 1 ELSE 0 END) FROM "shop"."history__tdm_stage_RUN"
;

CREATE MULTISET TABLE "shop"."history__tdm_starts_RUN" ("id" INTEGER, "tdm_from" TIMESTAMP(0), "tdm_to" TIMESTAMP(0)) PRIMARY INDEX ("id")
;

CREATE MULTISET TABLE "shop"."history__tdm_facts_RUN" ("id" INTEGER, "label" VARCHAR(3) CHARACTER SET LATIN CASESPECIFIC, "tdm_from" TIMESTAMP(0), "tdm_to" TIMESTAMP(0)) NO PRIMARY INDEX
;

CREATE MULTISET TABLE "shop"."history__tdm_delta_RUN" ("id" INTEGER, "label" VARCHAR(3) CHARACTER SET LATIN CASESPECIFIC, "valid" PERIOD(TIMESTAMP(0))) NO PRIMARY INDEX
;

INSERT INTO "shop"."history__tdm_facts_RUN" ("id", "label", tdm_from, tdm_to)
WITH tdm_stored AS (
    SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(3) CASESPECIFIC) AS "label", BEGIN("valid") AS tdm_from, END("valid") AS tdm_to
    FROM "shop"."history__tdm_new_RUN" AS DBT_INTERNAL_DEST WHERE EXISTS (SELECT 1 FROM "shop"."history__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))),
tdm_all AS (
    SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(3) CASESPECIFIC) AS "label", CAST("changed_at" AS TIMESTAMP(0)) AS tdm_from, END(PERIOD(CAST("changed_at" AS TIMESTAMP(0)), UNTIL_CHANGED)) AS tdm_to, 1 AS tdm_new FROM "shop"."history__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
    UNION ALL
    SELECT r."id", r."label", k.tdm_from, r.tdm_to, 0
    FROM tdm_stored AS r JOIN "shop"."history__tdm_starts_RUN" AS k
    ON (r."id" = k."id" OR (r."id" IS NULL AND k."id" IS NULL)) AND r.tdm_from <= k.tdm_from AND k.tdm_from < r.tdm_to
    UNION ALL
    SELECT r."id", r."label", r.tdm_from, r.tdm_to, 0
    FROM tdm_stored AS r WHERE NOT (EXISTS (SELECT 1 FROM "shop"."history__tdm_starts_RUN" AS k WHERE (r."id" = k."id" OR (r."id" IS NULL AND k."id" IS NULL)) AND k.tdm_from = r.tdm_from)))
SELECT "id", "label", tdm_from, tdm_to FROM tdm_all
QUALIFY ROW_NUMBER() OVER (PARTITION BY "id", tdm_from ORDER BY tdm_new DESC, "label", tdm_to DESC) = 1
;

INSERT INTO "shop"."history__tdm_delta_RUN" ("valid", "id", "label")
SELECT NORMALIZE PERIOD(tdm_from, tdm_to) AS "valid", "id", "label" FROM (
SELECT "id", "label", tdm_from, CASE WHEN tdm_next < tdm_to THEN tdm_next ELSE tdm_to END AS tdm_to
FROM (SELECT "id", "label", tdm_from, tdm_to, MIN(tdm_from) OVER (PARTITION BY "id" ORDER BY tdm_from ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING) AS tdm_next FROM "shop"."history__tdm_facts_RUN") AS tdm_ordered
) AS tdm_pieces
;

DELETE FROM "shop"."history__tdm_new_RUN" AS DBT_INTERNAL_DEST
WHERE EXISTS (SELECT 1 FROM "shop"."history__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;
INSERT INTO "shop"."history__tdm_new_RUN" ("id", "label", "valid")
SELECT "id", "label", "valid" FROM "shop"."history__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."history__tdm_starts_RUN" AS DBT_INTERNAL_DEST
WHERE EXISTS (SELECT 1 FROM "shop"."history__tdm_facts_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;
INSERT INTO "shop"."history__tdm_starts_RUN" ("id", "tdm_from", "tdm_to")
SELECT "id", "tdm_from", "tdm_to" FROM "shop"."history__tdm_facts_RUN" AS DBT_INTERNAL_SOURCE
;

DROP TABLE "shop"."history__tdm_delta_RUN"
;

DROP TABLE "shop"."history__tdm_facts_RUN"
;

DROP TABLE "shop"."history__tdm_stage_RUN"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'history' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'history', 'doctor', 'history', 'DIGEST', 'valid_history', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label","valid"]', '["id"]', 'RUN', 'history__tdm_new_RUN', CURRENT_TIMESTAMP(6))
;

RENAME TABLE "shop"."history__tdm_new_RUN" TO "shop"."history"
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'history' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'history', 'doctor', 'history', 'DIGEST', 'valid_history', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '["id","label","valid"]', '["id"]', 'RUN', NULL, CURRENT_TIMESTAMP(6))
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;model=history;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.deleted_and_inserted' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.history', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'history' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 13) = 'history__tdm_' (NOT CASESPECIFIC))
;

SELECT TOP 1 1 FROM "shop"."history"
;

CREATE MULTISET TABLE "shop"."history__tdm_stage_RUN" AS (
SELECT id, label, changed_at FROM "shop"."items"
) WITH NO DATA NO PRIMARY INDEX
;

INSERT INTO "shop"."history__tdm_stage_RUN"
SELECT id, label, changed_at FROM "shop"."items"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;
SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_stage_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT MAX(CASE WHEN "id" IS NULL THEN 1 ELSE 0 END), MAX(CASE WHEN "changed_at" IS NULL THEN 1 ELSE 0 END) FROM "shop"."history__tdm_stage_RUN"
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'history__tdm_starts_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

CREATE MULTISET TABLE "shop"."history__tdm_facts_RUN" ("id" INTEGER, "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC, "tdm_from" TIMESTAMP(0), "tdm_to" TIMESTAMP(0)) NO PRIMARY INDEX
;

CREATE MULTISET TABLE "shop"."history__tdm_delta_RUN" ("id" INTEGER, "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC, "valid" PERIOD(TIMESTAMP(0))) NO PRIMARY INDEX
;

INSERT INTO "shop"."history__tdm_facts_RUN" ("id", "label", tdm_from, tdm_to)
WITH tdm_stored AS (
    SELECT CAST(DBT_INTERNAL_DEST."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_DEST."label" AS VARCHAR(9) CASESPECIFIC) AS "label", BEGIN("valid") AS tdm_from, END("valid") AS tdm_to
    FROM "shop"."history" AS DBT_INTERNAL_DEST WHERE EXISTS (SELECT 1 FROM "shop"."history__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))),
tdm_all AS (
    SELECT CAST(DBT_INTERNAL_SOURCE."id" AS INTEGER) AS "id", CAST(DBT_INTERNAL_SOURCE."label" AS VARCHAR(9) CASESPECIFIC) AS "label", CAST("changed_at" AS TIMESTAMP(0)) AS tdm_from, END(PERIOD(CAST("changed_at" AS TIMESTAMP(0)), UNTIL_CHANGED)) AS tdm_to, 1 AS tdm_new FROM "shop"."history__tdm_stage_RUN" AS DBT_INTERNAL_SOURCE
    UNION ALL
    SELECT r."id", r."label", k.tdm_from, r.tdm_to, 0
    FROM tdm_stored AS r JOIN "shop"."history__tdm_starts_RUN" AS k
    ON (r."id" = k."id" OR (r."id" IS NULL AND k."id" IS NULL)) AND r.tdm_from <= k.tdm_from AND k.tdm_from < r.tdm_to
    UNION ALL
    SELECT r."id", r."label", r.tdm_from, r.tdm_to, 0
    FROM tdm_stored AS r WHERE NOT (EXISTS (SELECT 1 FROM "shop"."history__tdm_starts_RUN" AS k WHERE (r."id" = k."id" OR (r."id" IS NULL AND k."id" IS NULL)) AND k.tdm_from = r.tdm_from)))
SELECT "id", "label", tdm_from, tdm_to FROM tdm_all
QUALIFY ROW_NUMBER() OVER (PARTITION BY "id", tdm_from ORDER BY tdm_new DESC, "label", tdm_to DESC) = 1
;

INSERT INTO "shop"."history__tdm_delta_RUN" ("valid", "id", "label")
SELECT NORMALIZE PERIOD(tdm_from, tdm_to) AS "valid", "id", "label" FROM (
SELECT "id", "label", tdm_from, CASE WHEN tdm_next < tdm_to THEN tdm_next ELSE tdm_to END AS tdm_to
FROM (SELECT "id", "label", tdm_from, tdm_to, MIN(tdm_from) OVER (PARTITION BY "id" ORDER BY tdm_from ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING) AS tdm_next FROM "shop"."history__tdm_facts_RUN") AS tdm_ordered
) AS tdm_pieces
;

ALTER TABLE "shop"."history" ADD "label" VARCHAR(9) CHARACTER SET LATIN CASESPECIFIC
;

DELETE FROM "shop"."history" AS DBT_INTERNAL_DEST
WHERE EXISTS (SELECT 1 FROM "shop"."history__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;
INSERT INTO "shop"."history" ("id", "label", "valid")
SELECT "id", "label", "valid" FROM "shop"."history__tdm_delta_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."history__tdm_starts_RUN" AS DBT_INTERNAL_DEST
WHERE EXISTS (SELECT 1 FROM "shop"."history__tdm_facts_RUN" AS DBT_INTERNAL_SOURCE WHERE (DBT_INTERNAL_DEST."id" = DBT_INTERNAL_SOURCE."id" OR (DBT_INTERNAL_DEST."id" IS NULL AND DBT_INTERNAL_SOURCE."id" IS NULL)))
;
INSERT INTO "shop"."history__tdm_starts_RUN" ("id", "tdm_from", "tdm_to")
SELECT "id", "tdm_from", "tdm_to" FROM "shop"."history__tdm_facts_RUN" AS DBT_INTERNAL_SOURCE
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'history' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'history', 'doctor', 'history', 'DIGEST', 'valid_history', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '["id","label","valid"]', '["id"]', 'RUN', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."history__tdm_delta_RUN"
;

DROP TABLE "shop"."history__tdm_facts_RUN"
;

DROP TABLE "shop"."history__tdm_stage_RUN"
;

