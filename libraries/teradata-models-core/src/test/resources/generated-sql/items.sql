-- Build 1

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'tdm_run_RUN_0' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'tdm_run_RUN_0', 'doctor', '', 'DIGEST', 'run', 1, '', 'RUN', DATE '2024-06-01', '', '[]', '["?023b17d043ab","?0692e061b694","?071c80da5874","?150b87d99730","?20ddf2bd9e57","?3e0fac396e10","?3e231dad56c4","?59b832e61843","?787f7945f5a7","?964788c8bc13","?9932bd7d394c","?9dc10ac73778","?b2206f1714ef","?cc7bd122af7a","?dcdd1f739de3","?f36bb53f981b"]', '[]', '{"origin":"RUN","startedAt":"TIME","attemptedAt":"TIME","arguments":{"atomic":"false","defer":"false","empty":"false","failFast":"false","favorState":"false","fullRefresh":"false","kinds":"exposure load model routine seed snapshot source test unit_test","runDate":"2024-06-01","skipUnchanged":"false","target":"local","warnError":"false","which":"build"}}', NULL, CURRENT_TIMESTAMP(6))
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.items', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."tdm_leases_1" (
    relation_name VARCHAR(257) CHARACTER SET UNICODE NOT NULL,
    run_id VARCHAR(36) NOT NULL,
    session_number INTEGER NOT NULL,
    expires_at TIMESTAMP(0) WITH TIME ZONE NOT NULL
) UNIQUE PRIMARY INDEX (relation_name)
;

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'tdm_run_RUN_0' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'tdm_run_RUN_0', 'doctor', '', 'DIGEST', 'run', 1, '', 'RUN', DATE '2024-06-01', '', '[]', '["?023b17d043ab","?0692e061b694","?071c80da5874","?150b87d99730","?20ddf2bd9e57","?3e0fac396e10","?3e231dad56c4","?59b832e61843","?787f7945f5a7","?964788c8bc13","?9932bd7d394c","?9dc10ac73778","?b2206f1714ef","?cc7bd122af7a","?dcdd1f739de3","?f36bb53f981b"]', '[]', '{"origin":"RUN","startedAt":"TIME","attemptedAt":"TIME","arguments":{"atomic":"false","defer":"false","empty":"false","failFast":"false","favorState":"false","fullRefresh":"false","kinds":"exposure load model routine seed snapshot source test unit_test","runDate":"2024-06-01","skipUnchanged":"false","target":"local","warnError":"false","which":"build"}}', NULL, CURRENT_TIMESTAMP(6))
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.items', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."items__tdm_new_RUN" (
    "id" INTEGER,
    "label" VARCHAR(3) CHARACTER SET LATIN,
    "price" DECIMAL(18,2),
    "sold_on" DATE,
    "changed_at" TIMESTAMP(0)
)
;

/* 3 rows */ INSERT INTO "shop"."items__tdm_new_RUN" ("id", "label", "price", "sold_on", "changed_at") VALUES (?, ?, ?, ?, ?)
;

RENAME TABLE "shop"."items__tdm_new_RUN" TO "shop"."items"
;


-- Build 2

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'tdm_run_RUN_0' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'tdm_run_RUN_0', 'doctor', '', 'DIGEST', 'run', 1, '', 'RUN', DATE '2024-06-02', '', '[]', '["?023b17d043ab","?0692e061b694","?071c80da5874","?150b87d99730","?20ddf2bd9e57","?3e0fac396e10","?3e231dad56c4","?59b832e61843","?787f7945f5a7","?964788c8bc13","?9932bd7d394c","?9dc10ac73778","?b2206f1714ef","?cc7bd122af7a","?dcdd1f739de3","?f36bb53f981b"]', '[]', '{"origin":"RUN","startedAt":"TIME","attemptedAt":"TIME","arguments":{"atomic":"false","defer":"false","empty":"false","failFast":"false","favorState":"false","fullRefresh":"false","kinds":"exposure load model routine seed snapshot source test unit_test","runDate":"2024-06-02","skipUnchanged":"false","target":"local","warnError":"false","which":"build"}}', NULL, CURRENT_TIMESTAMP(6))
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.items', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

CREATE MULTISET TABLE "shop"."items__tdm_new_RUN" (
    "id" INTEGER,
    "label" VARCHAR(9) CHARACTER SET LATIN,
    "price" DECIMAL(18,2),
    "sold_on" DATE,
    "changed_at" TIMESTAMP(0),
    "extra" INTEGER
)
;

/* 3 rows */ INSERT INTO "shop"."items__tdm_new_RUN" ("id", "label", "price", "sold_on", "changed_at", "extra") VALUES (?, ?, ?, ?, ?, ?)
;

SELECT UserName, AccessRight, ColumnName, GrantAuthority, GrantorName FROM DBC.AllRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'items' (NOT CASESPECIFIC) AND UPPER(UserName) <> UPPER(USER)
UNION ALL
SELECT RoleName, AccessRight, ColumnName, 'N', GrantorName FROM DBC.AllRoleRightsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'items' (NOT CASESPECIFIC)
;
SELECT TableName, ColumnName, Nullable, ColumnConstraint FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'items' (NOT CASESPECIFIC) OR TableName = 'items__tdm_new_RUN' (NOT CASESPECIFIC)) ORDER BY ColumnId
;
SELECT TableName, IndexNumber, IndexName, UniqueFlag, ColumnName, IndexType FROM DBC.IndicesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'items' (NOT CASESPECIFIC) OR TableName = 'items__tdm_new_RUN' (NOT CASESPECIFIC)) AND IndexType IN ('P', 'Q', 'K', 'U', 'S', 'V')
ORDER BY IndexNumber, ColumnPosition
;
SELECT TableName, ConstraintText FROM DBC.Table_LevelConstraintsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'items' (NOT CASESPECIFIC) OR TableName = 'items__tdm_new_RUN' (NOT CASESPECIFIC))
;
SELECT ChildTable, ChildKeyColumn, ParentDB, ParentTable FROM DBC.All_RI_ChildrenV WHERE ChildDB = 'shop' (NOT CASESPECIFIC) AND (ChildTable = 'items' (NOT CASESPECIFIC) OR ChildTable = 'items__tdm_new_RUN' (NOT CASESPECIFIC))
;

SELECT COUNT(*) FROM DBC.TablesV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'items' (NOT CASESPECIFIC)
AND CreateTimeStamp > (SELECT MAX(committed_at) FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'items' AND project_name = 'doctor')
;

RENAME TABLE "shop"."items" TO "shop"."items__tdm_old_RUN"
;

RENAME TABLE "shop"."items__tdm_new_RUN" TO "shop"."items"
;

DROP TABLE "shop"."items__tdm_old_RUN"
;

