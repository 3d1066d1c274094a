-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.titled' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.every_type', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."every_type__tdm_new_RUN" (
    "k" INTEGER,
    "tiny" BYTEINT,
    "small" SMALLINT,
    "big" BIGINT,
    "amount" DECIMAL(9,2),
    "approximate" FLOAT,
    "latin" VARCHAR(5) CHARACTER SET LATIN,
    "wide" VARCHAR(5) CHARACTER SET UNICODE,
    "fixed" CHAR(2),
    "day_of" DATE,
    "time_of" TIME(0),
    "moment" TIMESTAMP(0),
    "precise" TIMESTAMP(6),
    "zoned" TIMESTAMP(0) WITH TIME ZONE
)
;

CREATE MULTISET TABLE "shop"."every_type__tdm_stage_RUN" ("k" INTEGER, "tiny" BYTEINT, "small" SMALLINT, "big" BIGINT, "amount" DECIMAL(9,2), "approximate" FLOAT, "latin" VARCHAR(5) CHARACTER SET LATIN, "wide" VARCHAR(5) CHARACTER SET UNICODE, "fixed" CHAR(2), "day_of" DATE, "time_of" TIME(0), "moment" TIMESTAMP(0), "precise" TIMESTAMP(6), "zoned" TIMESTAMP(0) WITH TIME ZONE, "tdm_row" BIGINT) PRIMARY INDEX (tdm_row)
;

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;' FOR SESSION
;

/* FastLoad */ INSERT INTO "shop"."every_type__tdm_stage_RUN" ("k", "tiny", "small", "big", "amount", "approximate", "latin", "wide", "fixed", "day_of", "time_of", "moment", "precise", "zoned", "tdm_row") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."every_type__tdm_stage_RUN"
;

INSERT INTO "shop"."every_type__tdm_new_RUN" ("k", "tiny", "small", "big", "amount", "approximate", "latin", "wide", "fixed", "day_of", "time_of", "moment", "precise", "zoned") SELECT "k", "tiny", "small", "big", "amount", "approximate", "latin", "wide", "fixed", "day_of", "time_of", "moment", "precise", "zoned" FROM "shop"."every_type__tdm_stage_RUN"
;

DROP TABLE "shop"."every_type__tdm_stage_RUN"
;

SELECT COUNT(*) AS matching FROM "shop"."every_type__tdm_new_RUN" AS "every_type"
WHERE (k = 1 AND tiny = -128 AND small = 32767 AND big = 9223372036854775807 AND amount = 1.5 AND approximate = 1.5e10
       AND latin = 'é' AND wide = '€' AND fixed = 'ab' AND day_of = DATE '2024-02-29' AND time_of = TIME '23:59:59'
       AND moment = TIMESTAMP '2024-03-31 02:30:00' AND precise = TIMESTAMP '2024-01-01 00:00:00.000001'
       AND zoned = TIMESTAMP '2024-01-01 08:00:00+05:30')
   OR (k = 2 AND COALESCE(tiny, small, big, amount, approximate) IS NULL AND COALESCE(latin, wide, fixed) IS NULL
       AND day_of IS NULL AND time_of IS NULL AND COALESCE(moment, precise) IS NULL AND zoned IS NULL)
   OR (k = 3 AND amount = 10.25 AND day_of = DATE '0001-01-01' AND moment = TIMESTAMP '9999-12-31 23:59:59')
HAVING COUNT(*) <> 3
;

RENAME TABLE "shop"."every_type__tdm_new_RUN" TO "shop"."every_type"
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;' FOR SESSION
;

DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.titled' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.every_type', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."every_type__tdm_new_RUN" (
    "k" INTEGER,
    "tiny" BYTEINT,
    "small" SMALLINT,
    "big" BIGINT,
    "amount" DECIMAL(9,2),
    "approximate" FLOAT,
    "latin" VARCHAR(5) CHARACTER SET LATIN,
    "wide" VARCHAR(5) CHARACTER SET UNICODE,
    "fixed" CHAR(2),
    "day_of" DATE,
    "time_of" TIME(0),
    "moment" TIMESTAMP(0),
    "precise" TIMESTAMP(6),
    "zoned" TIMESTAMP(0) WITH TIME ZONE
)
;

CREATE MULTISET TABLE "shop"."every_type__tdm_stage_RUN" ("k" INTEGER, "tiny" BYTEINT, "small" SMALLINT, "big" BIGINT, "amount" DECIMAL(9,2), "approximate" FLOAT, "latin" VARCHAR(5) CHARACTER SET LATIN, "wide" VARCHAR(5) CHARACTER SET UNICODE, "fixed" CHAR(2), "day_of" DATE, "time_of" TIME(0), "moment" TIMESTAMP(0), "precise" TIMESTAMP(6), "zoned" TIMESTAMP(0) WITH TIME ZONE, "tdm_row" BIGINT) PRIMARY INDEX (tdm_row)
;

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;' FOR SESSION
;

/* FastLoad */ INSERT INTO "shop"."every_type__tdm_stage_RUN" ("k", "tiny", "small", "big", "amount", "approximate", "latin", "wide", "fixed", "day_of", "time_of", "moment", "precise", "zoned", "tdm_row") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
;

SELECT CAST(COUNT(*) AS BIGINT) FROM "shop"."every_type__tdm_stage_RUN"
;

INSERT INTO "shop"."every_type__tdm_new_RUN" ("k", "tiny", "small", "big", "amount", "approximate", "latin", "wide", "fixed", "day_of", "time_of", "moment", "precise", "zoned") SELECT "k", "tiny", "small", "big", "amount", "approximate", "latin", "wide", "fixed", "day_of", "time_of", "moment", "precise", "zoned" FROM "shop"."every_type__tdm_stage_RUN"
;

DROP TABLE "shop"."every_type__tdm_stage_RUN"
;

SELECT COUNT(*) AS matching FROM "shop"."every_type__tdm_new_RUN" AS "every_type"
WHERE (k = 1 AND tiny = -128 AND small = 32767 AND big = 9223372036854775807 AND amount = 1.5 AND approximate = 1.5e10
       AND latin = 'é' AND wide = '€' AND fixed = 'ab' AND day_of = DATE '2024-02-29' AND time_of = TIME '23:59:59'
       AND moment = TIMESTAMP '2024-03-31 02:30:00' AND precise = TIMESTAMP '2024-01-01 00:00:00.000001'
       AND zoned = TIMESTAMP '2024-01-01 08:00:00+05:30')
   OR (k = 2 AND COALESCE(tiny, small, big, amount, approximate) IS NULL AND COALESCE(latin, wide, fixed) IS NULL
       AND day_of IS NULL AND time_of IS NULL AND COALESCE(moment, precise) IS NULL AND zoned IS NULL)
   OR (k = 3 AND amount = 10.25 AND day_of = DATE '0001-01-01' AND moment = TIMESTAMP '9999-12-31 23:59:59')
HAVING COUNT(*) <> 3
;

SELECT UserName, AccessRight, ColumnName, GrantAuthority, GrantorName FROM DBC.AllRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'every_type' (NOT CASESPECIFIC) AND UPPER(UserName) <> UPPER(USER)
UNION ALL
SELECT RoleName, AccessRight, ColumnName, 'N', GrantorName FROM DBC.AllRoleRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'every_type' (NOT CASESPECIFIC)
;
SELECT TableName, ColumnName, Nullable, ColumnConstraint FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'every_type' (NOT CASESPECIFIC) OR TableName = 'every_type__tdm_new_RUN' (NOT CASESPECIFIC)) ORDER BY ColumnId
;
SELECT TableName, IndexNumber, IndexName, UniqueFlag, ColumnName, IndexType FROM DBC.IndicesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'every_type' (NOT CASESPECIFIC) OR TableName = 'every_type__tdm_new_RUN' (NOT CASESPECIFIC)) AND IndexType IN ('P', 'Q', 'K', 'U', 'S', 'V')
ORDER BY IndexNumber, ColumnPosition
;
SELECT TableName, ConstraintText FROM DBC.Table_LevelConstraintsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'every_type' (NOT CASESPECIFIC) OR TableName = 'every_type__tdm_new_RUN' (NOT CASESPECIFIC))
;
SELECT ChildTable, ChildKeyColumn, ParentDB, ParentTable FROM DBC.All_RI_ChildrenV WHERE ChildDB = 'shop' (NOT CASESPECIFIC) AND (ChildTable = 'every_type' (NOT CASESPECIFIC) OR ChildTable = 'every_type__tdm_new_RUN' (NOT CASESPECIFIC))
;

RENAME TABLE "shop"."every_type" TO "shop"."every_type__tdm_old_RUN"
;

RENAME TABLE "shop"."every_type__tdm_new_RUN" TO "shop"."every_type"
;

DROP TABLE "shop"."every_type__tdm_old_RUN"
;

