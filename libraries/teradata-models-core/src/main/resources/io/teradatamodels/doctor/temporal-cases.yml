# Rules of Teradata's temporal tables, in the format of dialect-cases.yml. They are model-written from the cited sources, with
# statements and values of our own, and none has been run on a Teradata server. Each states its qualifiers, since a site chooses the default.
#
#   TTS   the manual Temporal Table Support
#   ANSI  the manual ANSI Temporal Table Support

- id: current-star-leaves-out-valid-time
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
  sql: CURRENT VALIDTIME SELECT * FROM rates
  rows: [["1", "7"]]
  evidence: documented
  source: TTS, "Asterisks in Select Lists"

- id: valid-time-as-of-a-date
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
  sql: VALIDTIME AS OF DATE '2014-12-31' SELECT rates.*, END(valid) FROM rates
  rows: [["1", "5", "2015-01-01"]]
  evidence: documented
  source: TTS, "Asterisks in Select Lists"

- id: each-table-may-have-its-own-moment
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
  sql: SELECT a.rate, b.rate FROM rates VALIDTIME AS OF DATE '2012-01-01' a JOIN rates VALIDTIME AS OF DATE '2015-01-01' b ON a.k = b.k
  rows: [["5", "7"]]
  evidence: recalled
  source: our recollection of TTS

- id: nonsequenced-reads-every-row
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
  sql: NONSEQUENCED VALIDTIME SELECT rate, BEGIN(valid), END(valid) FROM rates
  rows: [["5", "2010-01-01", "2015-01-01"], ["7", "2015-01-01", "9999-12-31"]]
  evidence: documented
  source: TTS, "Nonsequenced Valid-Time Queries"

- id: sequenced-query-cuts-valid-time-to-its-period
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
  sql: NONSEQUENCED VALIDTIME SELECT rate, BEGIN(VALIDTIME), END(d.VALIDTIME) FROM (SEQUENCED VALIDTIME PERIOD '(2014-01-01, 2016-01-01)' SELECT rate FROM rates) AS d
  rows: [["5", "2014-01-01", "2015-01-01"], ["7", "2015-01-01", "2016-01-01"]]
  evidence: documented
  source: 'TTS, "Example: Sequenced Valid-Time Query"'

- id: sequenced-join-pairs-rows-of-one-time
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
  sql: NONSEQUENCED VALIDTIME SELECT x, y FROM (SEQUENCED VALIDTIME SELECT a.rate AS x, b.rate AS y FROM rates a JOIN rates b ON a.k = b.k) AS d
  rows: [["5", "5"], ["7", "7"]]
  evidence: recalled
  source: our recollection of TTS

- id: sequenced-update-splits-rows
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
    - SEQUENCED VALIDTIME PERIOD '(2014-01-01, 2016-01-01)' UPDATE rates SET rate = rate * 10
  sql: NONSEQUENCED VALIDTIME SELECT rate, BEGIN(valid), END(valid) FROM rates
  rows: [["5", "2010-01-01", "2014-01-01"], ["50", "2014-01-01", "2015-01-01"], ["70", "2015-01-01", "2016-01-01"], ["7", "2016-01-01", "9999-12-31"]]
  evidence: documented
  source: TTS, "Valid-Time Timestamping"

- id: sequenced-delete-leaves-both-sides
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
    - SEQUENCED VALIDTIME PERIOD '(2011-01-01, 2012-01-01)' DELETE FROM rates
  sql: NONSEQUENCED VALIDTIME SELECT rate, BEGIN(valid), END(valid) FROM rates
  rows: [["5", "2010-01-01", "2011-01-01"], ["5", "2012-01-01", "2015-01-01"], ["7", "2015-01-01", "9999-12-31"]]
  evidence: documented
  source: TTS, "Valid-Time Timestamping"

- id: current-update-applies-from-today
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
    - CURRENT VALIDTIME UPDATE rates SET rate = 9
  sql: NONSEQUENCED VALIDTIME SELECT rate FROM rates WHERE (rate = 7 AND END(valid) = TEMPORAL_DATE) OR (BEGIN(valid) = TEMPORAL_DATE AND END(valid) IS UNTIL_CHANGED) OR rate = 5
  rows: [["5"], ["7"], ["9"]]
  evidence: documented
  source: TTS, "Temporal Table Modifications"

- id: current-insert-starts-today
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
    - CURRENT VALIDTIME INSERT INTO rates VALUES (2, 3)
  sql: NONSEQUENCED VALIDTIME SELECT k FROM rates WHERE valid = PERIOD(TEMPORAL_DATE, UNTIL_CHANGED)
  rows: [["2"]]
  evidence: documented
  source: TTS, "Valid-Time Timestamping"

- id: sequenced-insert-keeps-the-times-of-its-query
  setup:
    - CREATE MULTISET TABLE rates (k INTEGER, rate INTEGER, valid PERIOD(DATE) AS VALIDTIME) PRIMARY INDEX (k)
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 5, PERIOD(DATE '2010-01-01', DATE '2015-01-01'))
    - NONSEQUENCED VALIDTIME INSERT INTO rates VALUES (1, 7, PERIOD(DATE '2015-01-01', UNTIL_CHANGED))
    - SEQUENCED VALIDTIME PERIOD '(2011-01-01, 2012-01-01)' INSERT INTO rates SELECT 2, rate + 1 FROM rates
  sql: NONSEQUENCED VALIDTIME SELECT rate, BEGIN(valid), END(valid) FROM rates WHERE k = 2
  rows: [["6", "2011-01-01", "2012-01-01"]]
  evidence: recalled
  source: our recollection of TTS

- id: transaction-time-shows-open-rows
  setup:
    - CREATE MULTISET TABLE prices (k INTEGER, price INTEGER, known PERIOD(TIMESTAMP(6) WITH TIME ZONE) NOT NULL AS TRANSACTIONTIME) PRIMARY INDEX (k)
    - INSERT INTO prices VALUES (1, 10); INSERT INTO prices VALUES (2, 20)
    - UPDATE prices SET price = 11 WHERE k = 1
    - DELETE FROM prices WHERE k = 2
  sql: CURRENT TRANSACTIONTIME SELECT * FROM prices
  rows: [["1", "11"]]
  evidence: documented
  source: TTS, "Temporal Table Modifications"

- id: transaction-time-keeps-closed-rows
  setup:
    - CREATE MULTISET TABLE prices (k INTEGER, price INTEGER, known PERIOD(TIMESTAMP(6) WITH TIME ZONE) NOT NULL AS TRANSACTIONTIME) PRIMARY INDEX (k)
    - INSERT INTO prices VALUES (1, 10); INSERT INTO prices VALUES (2, 20)
    - UPDATE prices SET price = 11 WHERE k = 1
    - DELETE FROM prices WHERE k = 2
  sql: NONSEQUENCED TRANSACTIONTIME SELECT price FROM prices WHERE END(known) IS NOT UNTIL_CLOSED
  rows: [["10"], ["20"]]
  evidence: documented
  source: TTS, "Temporal Table Modifications"

- id: transaction-time-cannot-be-set
  setup:
    - CREATE MULTISET TABLE prices (k INTEGER, price INTEGER, known PERIOD(TIMESTAMP(6) WITH TIME ZONE) NOT NULL AS TRANSACTIONTIME) PRIMARY INDEX (k)
    - INSERT INTO prices VALUES (1, 10); INSERT INTO prices VALUES (2, 20)
    - UPDATE prices SET price = 11 WHERE k = 1
    - DELETE FROM prices WHERE k = 2
  sql: UPDATE prices SET known = PERIOD(CURRENT_TIMESTAMP, UNTIL_CHANGED)
  error: any
  evidence: recalled
  source: our recollection of TTS

- id: bitemporal-update-closes-and-splits
  setup:
    - CREATE MULTISET TABLE b (k INTEGER, n INTEGER, valid PERIOD(DATE) AS VALIDTIME, known PERIOD(TIMESTAMP(6) WITH TIME ZONE) NOT NULL AS TRANSACTIONTIME)
    - SEQUENCED VALIDTIME INSERT INTO b VALUES (1, 1, PERIOD '(2010-01-01, 2012-01-01)')
    - SEQUENCED VALIDTIME PERIOD '(2011-01-01, 2013-01-01)' UPDATE b SET n = 2
  sql: NONSEQUENCED VALIDTIME AND NONSEQUENCED TRANSACTIONTIME SELECT n, END(valid), CASE WHEN END(known) IS UNTIL_CLOSED THEN 1 ELSE 0 END FROM b
  rows: [["1", "2012-01-01", "0"], ["1", "2011-01-01", "1"], ["2", "2012-01-01", "1"]]
  evidence: recalled
  source: our recollection of TTS

- id: system-time-replaces-the-given-times
  setup:
    - CREATE MULTISET TABLE staff (k INTEGER NOT NULL, pay INTEGER, since TIMESTAMP(6) WITH TIME ZONE NOT NULL GENERATED ALWAYS AS ROW START, till TIMESTAMP(6) WITH TIME ZONE NOT NULL GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (since, till), UNIQUE (k)) PRIMARY INDEX (k) WITH SYSTEM VERSIONING
    - INSERT INTO staff VALUES (1, 10, TIMESTAMP '2001-01-01 00:00:00+00:00', TIMESTAMP '2002-01-01 00:00:00+00:00')
    - UPDATE staff SET pay = 12
  sql: SELECT pay, EXTRACT(YEAR FROM till) FROM staff
  rows: [["12", "9999"]]
  evidence: documented
  source: ANSI, "INSERT (ANSI System-Time Table Form)"

- id: system-time-from-to-reads-history
  setup:
    - CREATE MULTISET TABLE staff (k INTEGER NOT NULL, pay INTEGER, since TIMESTAMP(6) WITH TIME ZONE NOT NULL GENERATED ALWAYS AS ROW START, till TIMESTAMP(6) WITH TIME ZONE NOT NULL GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (since, till), UNIQUE (k)) PRIMARY INDEX (k) WITH SYSTEM VERSIONING
    - INSERT INTO staff VALUES (1, 10, TIMESTAMP '2001-01-01 00:00:00+00:00', TIMESTAMP '2002-01-01 00:00:00+00:00')
    - UPDATE staff SET pay = 12
  sql: SELECT pay FROM staff FOR SYSTEM_TIME FROM TIMESTAMP '2001-01-01 00:00:00+00:00' TO TIMESTAMP '9000-01-01 00:00:00+00:00'
  rows: [["10"], ["12"]]
  evidence: documented
  source: ANSI, "Introduction to ANSI System-Time Tables"

- id: system-time-key-covers-open-rows
  setup:
    - CREATE MULTISET TABLE staff (k INTEGER NOT NULL, pay INTEGER, since TIMESTAMP(6) WITH TIME ZONE NOT NULL GENERATED ALWAYS AS ROW START, till TIMESTAMP(6) WITH TIME ZONE NOT NULL GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (since, till), UNIQUE (k)) PRIMARY INDEX (k) WITH SYSTEM VERSIONING
    - INSERT INTO staff VALUES (1, 10, TIMESTAMP '2001-01-01 00:00:00+00:00', TIMESTAMP '2002-01-01 00:00:00+00:00')
    - UPDATE staff SET pay = 12
  sql: INSERT INTO staff (k, pay) VALUES (1, 1)
  error: any
  evidence: recalled
  source: our recollection of ANSI

- id: for-portion-of-splits-rows
  setup:
    - CREATE MULTISET TABLE jobs (k INTEGER, grade INTEGER, since DATE NOT NULL, till DATE NOT NULL, PERIOD FOR held (since, till) AS VALIDTIME)
    - INSERT INTO jobs VALUES (1, 1, DATE '2010-01-01', UNTIL_CHANGED)
    - UPDATE jobs FOR PORTION OF held FROM DATE '2011-01-01' TO DATE '2012-01-01' SET grade = 2
  sql: SELECT grade, since FROM jobs FOR VALIDTIME BETWEEN DATE '2011-06-01' AND DATE '2012-01-01'
  rows: [["2", "2011-01-01"], ["1", "2012-01-01"]]
  evidence: recalled
  source: our recollection of ANSI

- id: derived-period-is-not-in-a-star
  setup:
    - CREATE MULTISET TABLE stays (since DATE, till DATE, PERIOD FOR stay (since, till))
    - INSERT INTO stays VALUES (DATE '2020-01-01', DATE '2020-01-05')
  sql: SELECT * FROM stays WHERE stay CONTAINS DATE '2020-01-02'
  rows: [["2020-01-01", "2020-01-05"]]
  evidence: recalled
  source: our recollection of the manual SQL Data Manipulation Language

- id: derived-period-ends-after-it-begins
  setup:
    - CREATE MULTISET TABLE stays (since DATE, till DATE, PERIOD FOR stay (since, till))
    - INSERT INTO stays VALUES (DATE '2020-01-01', DATE '2020-01-05')
  sql: UPDATE stays SET till = since WHERE stay CONTAINS DATE '2020-01-02'
  error: any
  evidence: recalled
  source: our recollection of the manual SQL Data Manipulation Language
