-- Build 1

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'loaded_load_log' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'loaded_load_log', 'doctor', 'loaded', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'loaded_error_1' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'loaded_error_1', 'doctor', 'loaded', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'loaded_error_2' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'loaded_error_2', 'doctor', 'loaded', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-01', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.loaded' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.upserted', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 14) = 'upserted__tdm_' (NOT CASESPECIFIC))
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted_load_log' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 17) = 'upserted_load_log' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."upserted__tdm_new_RUN" (
    "id" INTEGER,
    "price" DECIMAL(5,2)
)
UNIQUE PRIMARY INDEX ("id")
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted__tdm_new_RUN' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted__tdm_new_RUN' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted__tdm_new_RUN' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

SELECT COUNT(*) FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted__tdm_new_RUN' (NOT CASESPECIFIC) AND CheckOpt = 'N'
;

CREATE MULTISET TABLE "shop"."upserted__tdm_stage_RUN" ("tdm_row" BIGINT, "tdm_lines" INTEGER, "tdm_verdict" VARCHAR(24) CHARACTER SET LATIN, "tdm_cause" VARCHAR(400) CHARACTER SET UNICODE, "id" INTEGER, "price" DECIMAL(5,2)) PRIMARY INDEX (tdm_row)
;

CREATE MULTISET TABLE "shop"."upserted_load_log" (
    run_date DATE NOT NULL,
    file_path VARCHAR(1024) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
    file_checksum VARCHAR(64) NOT NULL,
    load_status VARCHAR(10) NOT NULL,
    last_line INTEGER NOT NULL,
    rows_digest VARCHAR(64) NOT NULL,
    rows_read BIGINT NOT NULL,
    rows_applied BIGINT NOT NULL,
    rows_rejected BIGINT NOT NULL,
    rows_ignored BIGINT NOT NULL,
    logged_at TIMESTAMP(0) WITH TIME ZONE NOT NULL,
    tdm1_run_id VARCHAR(36) NOT NULL,
    load_order BIGINT,
    last_run_date DATE,
    file_versions VARCHAR(1700) CHARACTER SET LATIN,
    spellings VARCHAR(20480) CHARACTER SET LATIN,
    file_stamp VARCHAR(128) CHARACTER SET UNICODE,
    date_stamp VARCHAR(128) CHARACTER SET UNICODE,
    overwrote_rows BYTEINT,
    guessed_types BYTEINT,
    awaits_archive BYTEINT,
    values_summary VARBYTE(776),
    tdm2_applied_rows VARBYTE(24001)
) PRIMARY INDEX (run_date)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted_error_1' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 16) = 'upserted_error_1' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."upserted_error_1" (run_date DATE, file_path VARCHAR(1024) CHARACTER SET UNICODE CASESPECIFIC, line_number INTEGER, reason VARCHAR(24) CHARACTER SET UNICODE CASESPECIFIC, cause VARCHAR(400) CHARACTER SET UNICODE CASESPECIFIC, raw_text VARCHAR(20000) CHARACTER SET UNICODE CASESPECIFIC, tdm1_run_id VARCHAR(36) CHARACTER SET UNICODE CASESPECIFIC) PRIMARY INDEX (line_number)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted_error_2' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 16) = 'upserted_error_2' (NOT CASESPECIFIC))
;

CREATE MULTISET TABLE "shop"."upserted_error_2" (run_date DATE, file_path VARCHAR(1024) CHARACTER SET UNICODE CASESPECIFIC, line_number INTEGER, reason VARCHAR(24) CHARACTER SET UNICODE CASESPECIFIC, cause VARCHAR(400) CHARACTER SET UNICODE CASESPECIFIC, raw_text VARCHAR(20000) CHARACTER SET UNICODE CASESPECIFIC, tdm1_run_id VARCHAR(36) CHARACTER SET UNICODE CASESPECIFIC) PRIMARY INDEX (line_number)
;

/* 2 rows */ INSERT INTO "shop"."upserted__tdm_stage_RUN" ("tdm_row", "tdm_lines", "tdm_verdict", "tdm_cause", "id", "price") VALUES (?, ?, ?, ?, ?, ?)
;

DELETE FROM "shop"."upserted_error_1" WHERE run_date = DATE '2024-06-01' AND file_path IN ('src/main/inbox/prices.csv', 'src/main/inbox/prices.csv.gz')
;
DELETE FROM "shop"."upserted_error_2" WHERE run_date = DATE '2024-06-01' AND file_path IN ('src/main/inbox/prices.csv', 'src/main/inbox/prices.csv.gz')
;

UPDATE w FROM "shop"."upserted__tdm_stage_RUN" AS w, (SELECT s.tdm_row, 'SUPERSEDED' AS tdm_found FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict IN ('READY', 'EARLIER')
QUALIFY s.tdm_verdict = 'READY' AND s.tdm_row < MAX(s.tdm_row) OVER (PARTITION BY s."id")) AS f
SET tdm_verdict = f.tdm_found WHERE w.tdm_row = f.tdm_row
;

SELECT tdm_row / CAST(10000000000 AS BIGINT), tdm_verdict, CAST(COUNT(*) AS BIGINT) FROM "shop"."upserted__tdm_stage_RUN" GROUP BY 1, 2
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM (SELECT t."id" AS "id", t."price" AS "price" FROM "shop"."upserted__tdm_new_RUN" AS t WHERE NOT EXISTS (SELECT 1 FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND t."id" = s."id")
UNION ALL
SELECT s."id" AS "id", s."price" AS "price" FROM "shop"."upserted__tdm_new_RUN" AS t, "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND t."id" = s."id"
UNION ALL
SELECT s."id" AS "id", s."price" AS "price" FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND NOT EXISTS (SELECT 1 FROM "shop"."upserted__tdm_new_RUN" AS t WHERE t."id" = s."id")) AS "upserted"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

RENAME TABLE "shop"."upserted__tdm_new_RUN" TO "shop"."upserted"
;

DELETE FROM "shop"."upserted_load_log" WHERE load_status = 'staged'
;

/* 1 rows */ INSERT INTO "shop"."upserted_load_log" (run_date, file_path, file_checksum, load_status, last_line, rows_digest, rows_read, rows_applied, rows_rejected, rows_ignored, tdm1_run_id, load_order, last_run_date, file_versions, spellings, file_stamp, date_stamp, overwrote_rows, guessed_types, awaits_archive, values_summary, tdm2_applied_rows, logged_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP(0))
;

UPDATE t FROM "shop"."upserted" AS t, "shop"."upserted__tdm_stage_RUN" AS s
SET "price" = s."price"
WHERE s.tdm_verdict = 'READY' AND t."id" = s."id"
;
INSERT INTO "shop"."upserted" ("id", "price")
SELECT s."id", s."price" FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND NOT EXISTS (SELECT 1 FROM "shop"."upserted" AS t WHERE t."id" = s."id")
;
UPDATE "shop"."upserted_load_log" SET load_status = 'finished' WHERE load_status = 'staged'
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'upserted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'upserted', 'doctor', 'upserted', 'DIGEST', 'load', 1, 'DIGEST', 'RUN', DATE '2024-06-01', 'DIGEST ||', '[]', '[]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."upserted__tdm_stage_RUN"
;


-- Build 2

DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'loaded_load_log' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'loaded_load_log', 'doctor', 'loaded', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'loaded_error_1' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'loaded_error_1', 'doctor', 'loaded', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'loaded_error_2' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'loaded_error_2', 'doctor', 'loaded', 'DIGEST', 'load_record', 1, '', '', DATE '2024-06-02', '', '[]', '[]', '[]', '', NULL, CURRENT_TIMESTAMP(6))
;
DELETE FROM "shop"."tdm_leases_1" WHERE relation_name = 'shop.loaded' AND run_id = 'RUN'
;
INSERT INTO "shop"."tdm_leases_1" (relation_name, run_id, session_number, expires_at)
VALUES ('shop.upserted', 'RUN', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '720' MINUTE)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 14) = 'upserted__tdm_' (NOT CASESPECIFIC))
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted_load_log' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 17) = 'upserted_load_log' (NOT CASESPECIFIC))
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted_load_log' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT run_date, file_path, file_checksum, load_status, last_line, rows_digest, rows_read, rows_applied, rows_rejected, rows_ignored, load_order, last_run_date, file_versions, spellings, file_stamp, date_stamp, overwrote_rows, guessed_types, awaits_archive, values_summary, SUBSTR(tdm2_applied_rows, 1, 385) FROM "shop"."upserted_load_log" WHERE load_status <> 'staged'
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;
SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted' (NOT CASESPECIFIC)
UNION ALL
SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted' (NOT CASESPECIFIC) AND PartitioningColumn = 'Y'
ORDER BY 2, 4
;

SELECT COUNT(*) FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted' (NOT CASESPECIFIC) AND CheckOpt = 'N'
;

CREATE MULTISET TABLE "shop"."upserted__tdm_stage_RUN" ("tdm_row" BIGINT, "tdm_lines" INTEGER, "tdm_verdict" VARCHAR(24) CHARACTER SET LATIN, "tdm_cause" VARCHAR(400) CHARACTER SET UNICODE, "id" INTEGER, "price" DECIMAL(5,2)) PRIMARY INDEX (tdm_row)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted_error_1' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 16) = 'upserted_error_1' (NOT CASESPECIFIC))
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted_error_1' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND (TableName = 'upserted_error_2' (NOT CASESPECIFIC) OR SUBSTR(TableName, 1, 16) = 'upserted_error_2' (NOT CASESPECIFIC))
;

SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
FROM DBC.ColumnsV
WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND TableName = 'upserted_error_2' (NOT CASESPECIFIC) AND ColumnType IS NOT NULL
ORDER BY ColumnId
;

/* 2 rows */ INSERT INTO "shop"."upserted__tdm_stage_RUN" ("tdm_row", "tdm_lines", "tdm_verdict", "tdm_cause", "id", "price") VALUES (?, ?, ?, ?, ?, ?)
;

DELETE FROM "shop"."upserted_error_1" WHERE run_date = DATE '2024-06-02' AND file_path IN ('src/main/inbox/more_prices.csv', 'src/main/inbox/more_prices.csv.gz')
;
DELETE FROM "shop"."upserted_error_2" WHERE run_date = DATE '2024-06-02' AND file_path IN ('src/main/inbox/more_prices.csv', 'src/main/inbox/more_prices.csv.gz')
;

UPDATE w FROM "shop"."upserted__tdm_stage_RUN" AS w, (SELECT s.tdm_row, 'SUPERSEDED' AS tdm_found FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict IN ('READY', 'EARLIER')
QUALIFY s.tdm_verdict = 'READY' AND s.tdm_row < MAX(s.tdm_row) OVER (PARTITION BY s."id")) AS f
SET tdm_verdict = f.tdm_found WHERE w.tdm_row = f.tdm_row
;

SELECT tdm_row / CAST(10000000000 AS BIGINT), tdm_verdict, CAST(COUNT(*) AS BIGINT) FROM "shop"."upserted__tdm_stage_RUN" GROUP BY 1, 2
;

SELECT id AS unique_field, COUNT(*) AS n_records
FROM (SELECT t."id" AS "id", t."price" AS "price" FROM "shop"."upserted" AS t WHERE NOT EXISTS (SELECT 1 FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND t."id" = s."id")
UNION ALL
SELECT s."id" AS "id", s."price" AS "price" FROM "shop"."upserted" AS t, "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND t."id" = s."id"
UNION ALL
SELECT s."id" AS "id", s."price" AS "price" FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND NOT EXISTS (SELECT 1 FROM "shop"."upserted" AS t WHERE t."id" = s."id")) AS "upserted"
WHERE id IS NOT NULL
GROUP BY 1
HAVING COUNT(*) > 1
;

DELETE FROM "shop"."upserted_load_log" WHERE load_status = 'staged'
;

/* 1 rows */ INSERT INTO "shop"."upserted_load_log" (run_date, file_path, file_checksum, load_status, last_line, rows_digest, rows_read, rows_applied, rows_rejected, rows_ignored, tdm1_run_id, load_order, last_run_date, file_versions, spellings, file_stamp, date_stamp, overwrote_rows, guessed_types, awaits_archive, values_summary, tdm2_applied_rows, logged_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP(0))
;

UPDATE t FROM "shop"."upserted" AS t, "shop"."upserted__tdm_stage_RUN" AS s
SET "price" = s."price"
WHERE s.tdm_verdict = 'READY' AND t."id" = s."id"
;
INSERT INTO "shop"."upserted" ("id", "price")
SELECT s."id", s."price" FROM "shop"."upserted__tdm_stage_RUN" AS s WHERE s.tdm_verdict = 'READY' AND NOT EXISTS (SELECT 1 FROM "shop"."upserted" AS t WHERE t."id" = s."id")
;
UPDATE "shop"."upserted_load_log" SET load_status = 'finished' WHERE load_status = 'staged'
;
DELETE FROM "shop"."tdm_ledger_1" WHERE database_name = 'shop' AND relation_name = 'upserted' AND project_name = 'doctor'
;
INSERT INTO "shop"."tdm_ledger_1" VALUES ('shop', 'upserted', 'doctor', 'upserted', 'DIGEST', 'load', 1, 'DIGEST', 'RUN', DATE '2024-06-02', 'DIGEST ||', '[]', '[]', '["id"]', '', NULL, CURRENT_TIMESTAMP(6))
;

DROP TABLE "shop"."upserted__tdm_stage_RUN"
;

