# Rules of Teradata's procedures and triggers, in the format of dialect-cases.yml. They are model-written from the cited sources,
# with statements and values of our own, and none has been run on a Teradata server. A CALL gives its OUT values as a row.
#
#   SPL  the manual SQL Stored Procedures and Embedded SQL
#   DDL  the manuals SQL Data Definition Language Syntax and Examples, and Detailed Topics
#   DML  the manual SQL Data Manipulation Language

- id: procedure-passes-in-out-and-inout
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (a INTEGER, INOUT b INTEGER, OUT c DECIMAL(5,1)) BEGIN SET b = b + a; SET c = a * 2; END;
  sql: CALL p(3, 1000, c)
  rows: [["1003", "6"]]
  evidence: documented
  source: DML, "Rules For Call Arguments In BTEQ And CLIv2"

- id: out-argument-is-not-a-value
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN SET r = 'a'; END;
  sql: CALL p('x')
  error: any
  evidence: documented
  source: DML, "Rules For Call Arguments In BTEQ And CLIv2"

- id: call-gives-every-argument
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN SET r = 'a'; END;
  sql: CALL p()
  error: any
  evidence: recalled
  source: our recollection of DML

- id: call-of-no-procedure
  mode: TERA
  sql: CALL absent()
  error: 5495
  evidence: recorded
  source: a public table of error codes

- id: call-of-a-table
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
  sql: CALL t()
  error: 5494
  evidence: recorded
  source: a public table of error codes

- id: in-parameter-cannot-be-assigned
  mode: TERA
  sql: REPLACE PROCEDURE p (IN a INTEGER) BEGIN SET a = 1; END;
  error: 5526
  evidence: documented
  source: SPL, "FETCH (Stored Procedures Form)"; the code is recalled

- id: variable-must-be-declared
  mode: TERA
  sql: REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN SET r = absent; END;
  error: 5526
  evidence: documented
  source: Basic Teradata Query Reference, "Stored Procedure Compilation"; the code is recalled

- id: variable-is-unique-in-its-block
  mode: TERA
  sql: REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE a INTEGER; DECLARE a INTEGER; END;
  error: any
  evidence: documented
  source: SPL, "Stored Procedure Lexicon"

- id: missing-table-fails-the-call-not-the-creation
  mode: TERA
  setup:
    - REPLACE PROCEDURE p () SQL SECURITY INVOKER DELETE FROM absent;
  sql: CALL p()
  error: 3807
  evidence: documented
  source: SPL, "Rules for Using SQL Statements in Stored Procedures"

- id: procedure-cannot-run-a-macro
  mode: TERA
  setup:
    - REPLACE MACRO m AS (SELECT 1;)
  sql: REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN EXEC m; END;
  error: any
  evidence: documented
  source: SPL, "Restrictions on Stored Procedures"

- id: inner-variable-hides-outer
  mode: TERA
  setup:
    - "REPLACE PROCEDURE p (OUT r INTEGER) outside: BEGIN DECLARE a INTEGER DEFAULT 1; BEGIN DECLARE a INTEGER DEFAULT 20; SET r = a + outside.a; END; END outside;"
  sql: CALL p(r)
  rows: [["21"]]
  evidence: recalled
  source: our recollection of SPL

- id: column-wins-over-variable-without-colon
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - REPLACE PROCEDURE p (OUT r INTEGER) BEGIN DECLARE v INTEGER DEFAULT 7; SELECT v + :v INTO r FROM t WHERE k = 1; END;
  sql: CALL p(r)
  rows: [["17"]]
  evidence: recalled
  source: our recollection of SPL

- id: variable-converts-as-a-column-does
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE d DECIMAL(4,1); DECLARE c CHAR(3); SET d = 2.26; SET c = 'abcdef'; SET r = TRIM(d) || c; END;
  sql: CALL p(r)
  rows: [["2.3abc"]]
  evidence: recalled
  source: our recollection of SPL

- id: loops-leave-and-iterate
  mode: TERA
  setup:
    - "REPLACE PROCEDURE p (OUT r INTEGER) BEGIN DECLARE i INTEGER DEFAULT 0; DECLARE s INTEGER DEFAULT 0; odd: LOOP SET i = i + 1; IF i > 5 THEN LEAVE odd; ELSEIF i MOD 2 = 0 THEN ITERATE odd; END IF; SET s = s + i; END LOOP odd; WHILE i > 4 DO SET i = i - 1; END WHILE; REPEAT SET s = s * 10; UNTIL s > 0 END REPEAT; SET r = s + i; END;"
  sql: CALL p(r)
  rows: [["94"]]
  evidence: recalled
  source: our recollection of SPL

- id: case-with-no-match-is-an-exception
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION SET r = SQLSTATE; CASE 3 WHEN 1 THEN SET r = 'one'; END CASE; END;
  sql: CALL p(r)
  rows: [["20000"]]
  evidence: recalled
  source: our recollection of SPL

- id: continue-after-a-failed-case-test-skips-the-case
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE z INTEGER DEFAULT 0; DECLARE s VARCHAR(9) DEFAULT 'a'; DECLARE CONTINUE HANDLER FOR SQLSTATE '22012' SET s = s || 'b'; CASE WHEN 1 / z = 1 THEN SET s = 'x'; ELSE SET s = 'y'; END CASE; SET r = s || 'c'; END;
  sql: CALL p(r)
  rows: [["abc"]]
  evidence: documented
  source: SPL, "Exception Handling in CASE Statements"

- id: select-into-of-no-row-keeps-the-variable
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE n INTEGER DEFAULT 4; SELECT v INTO n FROM t; SET r = TRIM(n) || SQLSTATE || TRIM(SQLCODE); END;
  sql: CALL p(r)
  rows: [["4020007632"]]
  evidence: documented
  source: SPL, "Condition Handling Terms"; wisdomjobs.com, Teradata tutorial, "DML Statements"

- id: select-into-of-several-rows
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN SELECT v INTO r FROM t; END;
  sql: CALL p(r)
  error: 7627
  evidence: documented
  source: wisdomjobs.com, Teradata tutorial, "DML Statements"

- id: update-of-no-row-is-not-found
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE CONTINUE HANDLER FOR NOT FOUND SET r = 'none'; UPDATE t SET v = 1; END;
  sql: CALL p(r)
  rows: [["none"]]
  evidence: documented
  source: SPL, "Condition Handling Terms"

- id: control-statements-keep-the-activity-count
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - REPLACE PROCEDURE p (OUT r INTEGER) BEGIN DECLARE n INTEGER; UPDATE t SET v = 0 WHERE k > 1; SET n = 9; IF n = 9 THEN SET r = ACTIVITY_COUNT; END IF; END;
  sql: CALL p(r)
  rows: [["2"]]
  evidence: documented
  source: SPL, "Result Code Variables in Stored Procedures"

- id: continue-handler-resets-the-status
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE z INTEGER DEFAULT 0; DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END; SET z = 1 / z; SET r = SQLSTATE; END;
  sql: CALL p(r)
  rows: [["00000"]]
  evidence: documented
  source: SPL, "Status Variable Values"

- id: unmapped-error-has-a-state-of-t
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION SET r = SQLSTATE; CALL DBC.SysExecSQL('DROP VIEW t'); END;
  sql: CALL p(r)
  rows: [["T3854"]]
  evidence: documented
  source: SPL, "Mapping SQLCODE Values to SQLSTATE Values"; that 3854 is unmapped is recalled

- id: exit-handler-leaves-only-its-block
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE s VARCHAR(9) DEFAULT 'a'; BEGIN DECLARE by_zero CONDITION FOR SQLSTATE '22012'; DECLARE EXIT HANDLER FOR SQLEXCEPTION SET s = 'generic'; DECLARE EXIT HANDLER FOR by_zero SET s = s || 'b'; SET s = 1 / (CHARACTER_LENGTH(s) - 1); SET s = 'x'; END; SET r = s || 'c'; END;
  sql: CALL p(r)
  rows: [["abc"]]
  evidence: documented
  source: DDL, "Special Condition Handling for SIGNAL and RESIGNAL Statements"

- id: signal-reaches-the-handler-of-its-name
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE late CONDITION; DECLARE EXIT HANDLER FOR late GET DIAGNOSTICS EXCEPTION 1 r = MESSAGE_TEXT; SIGNAL late SET MESSAGE_TEXT = 'too late'; END;
  sql: CALL p(r)
  rows: [["too late"]]
  evidence: documented
  source: SPL, "SIGNAL"

- id: signalled-state-fails-with-its-code
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN SIGNAL SQLSTATE '22012'; END;
  sql: CALL p(r)
  error: 2618
  evidence: recorded
  source: github.com/dbfit/dbfit, the acceptance tests for Teradata

- id: resignal-goes-outward
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE EXIT HANDLER FOR SQLSTATE 'U0002' SET r = 'outer'; BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION RESIGNAL SQLSTATE 'U0002'; SIGNAL SQLSTATE 'U0001'; END; END;
  sql: CALL p(r)
  rows: [["outer"]]
  evidence: documented
  source: SPL, "Raising Conditions"

- id: diagnostics-give-the-row-count
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - REPLACE PROCEDURE p (OUT r INTEGER) BEGIN DELETE FROM t WHERE k < 3; GET DIAGNOSTICS r = ROW_COUNT; END;
  sql: CALL p(r)
  rows: [["2"]]
  evidence: recalled
  source: our recollection of SPL

- id: for-loop-names-its-columns-by-its-variable
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE s VARCHAR(20) DEFAULT ''; FOR x AS c CURSOR FOR SELECT k, v * 2 AS twice FROM t ORDER BY k DESC DO SET s = s || TRIM(x.twice); UPDATE t SET v = 0 WHERE k = :x.k; END FOR; SET r = s; END;
  sql: CALL p(r)
  rows: [["604020"]]
  evidence: documented
  source: wisdomjobs.com, Teradata tutorial, "Using Column and Alias Names"

- id: fetch-past-the-end-goes-on
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - REPLACE PROCEDURE p (OUT r INTEGER) BEGIN DECLARE n, s INTEGER DEFAULT 0; DECLARE c CURSOR FOR SELECT v FROM t; OPEN c; FETCH c INTO n; WHILE SQLCODE = 0 DO SET s = s + n; FETCH c INTO n; END WHILE; CLOSE c; SET r = s; END;
  sql: CALL p(r)
  rows: [["60"]]
  evidence: documented
  source: SPL, "FETCH (Stored Procedures Form)"

- id: fetch-needs-an-open-cursor
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE c CURSOR FOR SELECT v FROM t; FETCH c INTO r; END;
  sql: CALL p(r)
  error: 7631
  evidence: recalled
  source: our recollection of SPL

- id: open-cursor-is-a-result-set
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - REPLACE PROCEDURE p (low INTEGER) DYNAMIC RESULT SETS 1 BEGIN DECLARE s VARCHAR(99) DEFAULT 'SELECT k FROM t WHERE v > ?'; DECLARE c CURSOR WITH RETURN ONLY FOR q; PREPARE q FROM s; OPEN c USING low; END;
  sql: CALL p(15)
  rows: [["2"], ["3"]]
  evidence: documented
  source: DDL, "Rules for Using the PREPARE Statement In an SQL Procedure"

- id: dynamic-sql-changes-rows
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p (n INTEGER) BEGIN CALL DBC.SysExecSQL('INSERT INTO t VALUES (' || TRIM(n) || ', 1);'); EXECUTE IMMEDIATE 'UPDATE t SET v = v + 1'; END;
    - CALL p(5)
  sql: SELECT k, v FROM t
  rows: [["5", "2"]]
  evidence: recalled
  source: our recollection of SPL

- id: dynamic-sql-is-not-a-select
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN CALL DBC.SysExecSQL('SELECT 1'); END;
  sql: CALL p(r)
  error: 5568
  evidence: recalled
  source: our recollection of SPL

- id: procedure-makes-and-drops-a-volatile-table
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r INTEGER) BEGIN CREATE VOLATILE TABLE w (n INTEGER) ON COMMIT PRESERVE ROWS; INSERT INTO w VALUES (8); SELECT n INTO r FROM w; DROP TABLE w; END;
  sql: CALL p(r)
  rows: [["8"]]
  evidence: documented
  source: DDL, "Session Mode Impact on DDL Requests in Procedures"

- id: ansi-procedure-commits-after-a-definition
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN CREATE VOLATILE TABLE w (n INTEGER); INSERT INTO w VALUES (8); END;
  sql: CALL p(r)
  error: 3722
  evidence: documented
  source: DDL, "Session Mode Impact on DDL Requests in Procedures"

- id: definition-ends-an-explicit-transaction
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN BT; CREATE VOLATILE TABLE w (n INTEGER); INSERT INTO w VALUES (8); ET; END;
  sql: CALL p(r)
  error: 3932
  evidence: documented
  source: DDL, "Session Mode Impact on DDL Requests in Procedures"

- id: teradata-mode-error-undoes-the-transaction
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p () BEGIN DECLARE EXIT HANDLER FOR SQLSTATE '23505' BEGIN END; INSERT INTO t VALUES (1, 1); BT; INSERT INTO t VALUES (2, 1); INSERT INTO t VALUES (1, 1); ET; END;
    - CALL p()
  sql: SELECT k FROM t
  rows: [["1"]]
  evidence: recalled
  source: our recollection of SPL

- id: ansi-mode-error-undoes-one-statement
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p () BEGIN DECLARE CONTINUE HANDLER FOR SQLSTATE '23505' BEGIN END; INSERT INTO t VALUES (1, 1); INSERT INTO t VALUES (1, 2); COMMIT; INSERT INTO t VALUES (2, 1); ROLLBACK; END;
    - CALL p()
  sql: SELECT k, v FROM t
  rows: [["1", "1"]]
  evidence: recalled
  source: our recollection of SPL

- id: nested-call-fills-variables-and-passes-errors-up
  mode: TERA
  setup:
    - REPLACE PROCEDURE part (INOUT n INTEGER) BEGIN SET n = 12 / n; END;
    - REPLACE PROCEDURE p (OUT r VARCHAR(60)) BEGIN DECLARE n INTEGER DEFAULT 24; DECLARE EXIT HANDLER FOR SQLEXCEPTION SET r = TRIM(n) || '/' || TRIM(SQLCODE); CALL part(:n); CALL part(:n); END;
  sql: CALL p(r)
  rows: [["0/2618"]]
  evidence: documented
  source: DML, "Rules For Call Arguments In Nested Procedures"

- id: procedure-may-call-itself
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (n INTEGER, OUT r INTEGER) BEGIN DECLARE rest INTEGER DEFAULT 0; IF n > 1 THEN CALL p(n - 1, rest); END IF; SET r = rest + n; END;
  sql: CALL p(10, r)
  rows: [["55"]]
  evidence: documented
  source: SPL, "Recursive Stored Procedures"

- id: calls-nest-15-deep
  mode: TERA
  setup:
    - REPLACE PROCEDURE p (n INTEGER, OUT r INTEGER) BEGIN DECLARE rest INTEGER DEFAULT 0; IF n > 1 THEN CALL p(n - 1, rest); END IF; SET r = rest + n; END;
  sql: CALL p(17, r)
  error: any
  evidence: documented
  source: SPL, "Recursive Stored Procedures"

- id: macro-may-be-one-call
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - REPLACE PROCEDURE p (n INTEGER) BEGIN INSERT INTO t VALUES (n, n); END;
    - REPLACE MACRO m (n INTEGER) AS (CALL p(:n);)
    - EXEC m(4)
  sql: SELECT k FROM t
  rows: [["4"]]
  evidence: documented
  source: DML, "Rules for Executing SQL Procedures and External Stored Procedures"

- id: row-trigger-sees-old-and-new
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE MULTISET TABLE seen (k INTEGER, v INTEGER)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - CREATE TRIGGER g AFTER UPDATE OF (v) ON t REFERENCING OLD AS o NEW AS n FOR EACH ROW WHEN (o.k > 1) (INSERT INTO seen VALUES (n.k, n.v - o.v);)
    - UPDATE t SET v = v * 2
    - UPDATE t SET k = k + 10
  sql: SELECT k, v FROM seen
  rows: [["2", "20"], ["3", "30"]]
  evidence: documented
  source: DDL, "CREATE TRIGGER and REPLACE TRIGGER Syntax Elements"

- id: statement-trigger-fires-once-even-for-no-row
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE MULTISET TABLE seen (k INTEGER, v INTEGER)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - CREATE TRIGGER g AFTER DELETE ON t REFERENCING OLD_TABLE AS gone FOR EACH STATEMENT (INSERT INTO seen SELECT COUNT(*), SUM(v) FROM gone;)
    - DELETE FROM t WHERE k > 1
    - DELETE FROM t WHERE k > 1
  sql: SELECT k, v FROM seen
  rows: [["2", "50"], ["0", null]]
  evidence: recalled
  source: our recollection of DDL

- id: before-trigger-sets-the-new-row
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE TRIGGER g BEFORE INSERT ON t REFERENCING NEW AS n FOR EACH ROW (SET n.v = n.k * 100;)
    - INSERT INTO t VALUES (2, NULL)
  sql: SELECT v FROM t
  rows: [["200"]]
  evidence: documented
  source: DDL, "General Usage Guidelines for CREATE TRIGGER and REPLACE TRIGGER"

- id: before-trigger-changes-no-table
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE MULTISET TABLE seen (k INTEGER, v INTEGER)
  sql: CREATE TRIGGER g BEFORE INSERT ON t REFERENCING NEW AS n FOR EACH ROW (DELETE FROM seen;)
  error: any
  evidence: documented
  source: DDL, "CREATE TRIGGER and REPLACE TRIGGER Syntax Elements"

- id: before-trigger-is-for-each-row
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
  sql: CREATE TRIGGER g BEFORE INSERT ON t FOR EACH STATEMENT (ABORT 'no';)
  error: any
  evidence: documented
  source: DDL, "CREATE TRIGGER and REPLACE TRIGGER Syntax Elements"

- id: trigger-may-abort-its-statement
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE TRIGGER g AFTER INSERT ON t REFERENCING NEW AS n FOR EACH ROW WHEN (n.v < 0) ABORT 'negative'
  sql: INSERT INTO t VALUES (1, -1)
  error: 3513
  evidence: recalled
  source: our recollection of DDL

- id: merge-fires-update-and-insert-triggers
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE MULTISET TABLE seen (k INTEGER, v INTEGER)
    - INSERT INTO t VALUES (1, 10); INSERT INTO t VALUES (2, 20); INSERT INTO t VALUES (3, 30)
    - CREATE TRIGGER g AFTER INSERT ON t REFERENCING NEW AS n FOR EACH ROW (INSERT INTO seen VALUES (n.k, 1);)
    - CREATE TRIGGER h AFTER UPDATE ON t REFERENCING NEW AS n FOR EACH ROW (INSERT INTO seen VALUES (n.k, 2);)
    - MERGE INTO t USING (SELECT k + 2 AS k FROM t WHERE k < 3) AS s ON t.k = s.k WHEN MATCHED THEN UPDATE SET v = 0 WHEN NOT MATCHED THEN INSERT (s.k, 0)
  sql: SELECT k, v FROM seen
  rows: [["3", "2"], ["4", "1"]]
  evidence: documented
  source: DDL, "CREATE TRIGGER and REPLACE TRIGGER Syntax Elements"

- id: disabled-trigger-does-not-fire
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE MULTISET TABLE seen (k INTEGER, v INTEGER)
    - CREATE TRIGGER g AFTER INSERT ON t FOR EACH STATEMENT (INSERT INTO seen VALUES (1, 1);)
    - ALTER TRIGGER g DISABLED
    - INSERT INTO t VALUES (1, 1)
  sql: SELECT COUNT(*) FROM seen
  rows: [["0"]]
  evidence: documented
  source: DDL, "CREATE TRIGGER and REPLACE TRIGGER Syntax Elements"

- id: table-with-a-trigger-cannot-be-dropped
  mode: TERA
  setup:
    - CREATE MULTISET TABLE t (k INTEGER NOT NULL, v INTEGER) UNIQUE PRIMARY INDEX (k)
    - CREATE MULTISET TABLE seen (k INTEGER, v INTEGER)
    - CREATE TRIGGER g AFTER INSERT ON t FOR EACH STATEMENT (DELETE FROM seen;)
  sql: DROP TABLE t
  error: any
  evidence: documented
  source: the manual's page "Referenced Objects"
