package io.teradatamodels.load;

import static io.teradatamodels.load.Feed.FILE_STAMP;
import static io.teradatamodels.load.Feed.ID_AND_LABEL;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.load.file.AppliedRows;
import io.teradatamodels.project.NaturalOrder;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each file's rows arrive once, however often and in whatever state the file does. */
class OnceTest extends WithFeed {

    @ParameterizedTest
    @ValueSource(
            strings = {"operator: load", "operator: update, drop_tables: true", "operator: stream", "files: in/a.csv"})
    void skipsWhatIsLoadedWhateverTheDateOrTheLineEnds(String settings) {
        feed.load(settings, ID_AND_LABEL).file("a.csv", "id,label~1,\"a~b\"~").run();
        assertThat(feed.nextDay().run().output()).contains("Skipped 1 of 1 files");
        feed.nextDay().file("a.csv", "\uFEFFlabel;id\r~\"a\r~b\";1").run();
        assertThat(feed.rows()).isEqualTo("1|a\nb");
    }

    @Test
    void refusesTheSameRowsUnderAnotherName() {
        feed.load("", ID_AND_LABEL).file("a.csv", "id,label~1,a~2,b~").file("b.csv", "id,label~2,b~1,a~");
        assertThat(feed.failure()).contains("in/b.csv has the same rows as in/a.csv");
        feed.remove("b.csv").run().nextDay().remove("a.csv").file("c.csv", "id,label\r~1,a\r~2,b");
        assertThat(feed.failure()).contains("in/c.csv has the same rows as in/a.csv", "repeat_files");
        assertThat(feed.rows()).isEqualTo("1|a 2|b");
        assertThat(feed.load("repeat_files: true", ID_AND_LABEL).run().run().rows())
                .isEqualTo("1|a 1|a 2|b 2|b");
    }

    @Test
    void refusesAMendedFileUnderAnotherName() {
        feed.load("error_limit: 1", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~x,b~3,c~")
                .run();
        feed.nextDay().file("a_fixed.csv", "id,label~1,a~2,b~3,c~");
        assertThat(feed.failure()).contains("in/a_fixed.csv has all the good rows of in/a.csv");
        assertThat(feed.remove("a_fixed.csv")
                        .file("a.csv", "id,label~1,a~2,b~3,c~")
                        .run()
                        .rows())
                .isEqualTo("1|a 2|b 3|c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesALongerFileUnderAnotherName(boolean loadedFirst) {
        String start = IntStream.range(0, 10).mapToObj(id -> id + ",a").collect(joining("~", "id,label~", "~"));
        feed.load("", ID_AND_LABEL).file("a.csv", start);
        if (loadedFirst) {
            feed.run().nextDay();
        }
        assertThat(feed.file("b.csv", start + "10,b~").failure())
                .contains("in/b.csv has all the good rows of in/a.csv");
        assertThat(feed.file("b.csv", "id,label~0,a~10,b~").run().rows("COUNT(*)"))
                .isEqualTo("12");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,a~     | 1,a~2,b~         | true
            1,a~2,b~ | 1,a~2,b~3,c~     | true
            1,a~2,b~ | 1,a~2,b~3,c~     | false
            1,a~3,c~ | 4,d~3,c~2,b~1,a~ | true
            1,a~3,c~ | 4,d~3,c~2,b~1,a~ | false
            """)
    void refusesALongerCopyOfAShortFile(String rows, String longer, boolean loadedFirst) {
        feed.load("", ID_AND_LABEL).file("a.csv", "id,label~" + rows);
        if (loadedFirst) {
            feed.run().remove("a.csv").nextDay();
        }
        assertThat(feed.file("b.csv", "id,label~" + longer).failure())
                .contains("in/b.csv has all the good rows of in/a.csv", "repeat_files");
    }

    @Test
    void refusesALargeFileThatComesAgainBelowNewRows() {
        String rows = IntStream.range(0, 2 * AppliedRows.MOST_STRETCHES)
                .mapToObj(id -> id + ",a~")
                .collect(joining());
        feed.load("", ID_AND_LABEL)
                .file("a.csv", "id,label~" + rows)
                .run()
                .remove("a.csv")
                .nextDay();

        assertThat(feed.file("b.csv", "id,label~-1,new~" + rows).failure())
                .contains("in/b.csv has all the good rows of in/a.csv");
        assertThat(feed.rows("COUNT(*)")).isEqualTo(String.valueOf(2 * AppliedRows.MOST_STRETCHES));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", operator: stream"})
    void refusesAFileAndItsMendedCopyThatArriveTogether(String operator) {
        feed.load("error_limit: 9" + operator, ID_AND_LABEL)
                .file("a.csv", "id,label~9,z~")
                .run()
                .nextDay();
        feed.file("b.csv", "id,label~1,a~x,b~3,c~").file("b_fixed.csv", "id,label~1,a~2,b~3,c~");

        assertThat(feed.failure()).contains("in/b_fixed.csv has all the good rows of in/b.csv", "move in/b.csv away");
        assertThat(feed.rows("COUNT(*)")).isEqualTo("1");
        assertThat(feed.remove("b.csv").run().rows("COUNT(*)")).isEqualTo("4");
    }

    @Test
    void loadsFilesWithRejectsThatOnlyStartAlike() {
        feed.load("error_limit: 9", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~x,b~3,c~")
                .file("b.csv", "id,label~1,a~x,b~4,d~");

        assertThat(feed.run().rows("COUNT(*)")).isEqualTo("4");
    }

    @Test
    void loadsFilesThatOnlyShareSomeRows() {
        feed.load("", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~")
                .file("b.csv", "id,label~2,b~2,b~3,c~")
                .run();
        assertThat(feed.file("c.csv", "id,label~2,b~3,c~1,a~4,d~").run().rows("COUNT(*)"))
                .isEqualTo("8");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2 * AppliedRows.MOST_STRETCHES})
    void refusesAMendedCopyOfAFileOfLongAgo(int goodRows) {
        String good = IntStream.range(0, goodRows).mapToObj(id -> id + ",a~").collect(joining());
        feed.load("error_limit: 9", ID_AND_LABEL)
                .file("a.csv", "id,label~x,b~" + good)
                .run()
                .remove("a.csv");
        IntStream.range(1, 8).forEach(day -> feed.file("d_" + day + ".csv", "id,label~x,b~" + day + ",later~"));
        feed.nextDay().run().nextDay().file("fixed.csv", "id,label~-1,b~" + good);
        assertThat(feed.failure()).contains("in/fixed.csv has all the good rows of in/a.csv");
        assertThat(feed.rows("COUNT(*)")).isEqualTo(String.valueOf(goodRows + 7));
    }

    @Test
    void aFixedPathThatIsMendedOvernightIsAResend() {
        feed.load("files: in/a.csv, error_limit: 1", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~x,b~")
                .run();
        assertThat(feed.nextDay().file("a.csv", "id,label~1,a~2,b~").run().run().rows())
                .isEqualTo("1|a 2|b");
        assertThat(feed.file("a.csv", "id,label~3,c~").run().rows()).isEqualTo("1|a 2|b 3|c");
    }

    @Test
    void aFixedPathGoesBackToEarlierRowsOnlyWhereFilesMayRepeat() {
        String settings = "files: in/a.csv, action: upsert, key: [id]";
        feed.load(settings, ID_AND_LABEL).file("a.csv", "id,label~1,a~").run();
        feed.nextDay().file("a.csv", "id,label~1,b~").run();
        assertThat(feed.nextDay().file("a.csv", "id,label~1,a~").run().output())
                .contains("is again the file of 2024-06-01");
        assertThat(feed.rows()).isEqualTo("1|b");
        assertThat(feed.load(settings + ", repeat_files: true", ID_AND_LABEL)
                        .run()
                        .rows())
                .isEqualTo("1|a");
        assertThat(feed.nextDay().run().output()).contains("Skipped 1 of 1");
    }

    @Test
    void aFixedPathThatWasArchivedMayRepeatOnALaterDate() {
        feed.load("files: in/a.csv, archive: old, repeat_files: true", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~")
                .run();
        assertThat(feed.file("a.csv", "id,label~1,a~").run().rows()).isEqualTo("1|a");
        assertThat(feed.nextDay().file("a.csv", "id,label~1,a~").run().rows()).isEqualTo("1|a 1|a");
    }

    @Test
    void filesWithNoRowsAreNotCopiesOfEachOther() {
        feed.load("", ID_AND_LABEL).file("a.csv", "id,label~").run().file("b.csv", "id,label~");
        assertThat(feed.run().rows()).isEmpty();
    }

    @Test
    void aFixedPathHasANewFileOnEachLaterDate() {
        feed.load("files: in/a.csv", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~")
                .run();
        feed.nextDay().file("a.csv", "id,label~2,b~").run();
        assertThat(feed.file("a.csv", "id,label~3,c~").failure()).contains("would double rows");
        project.runDate = Optional.of(LocalDate.of(2024, 5, 1));
        assertThat(feed.failure()).contains("later date 2024-06-02");
        assertThat(feed.rows()).isEqualTo("1|a 2|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"load", "update", "stream"})
    void appliesOnlyTheMendedAndAddedLines(String operator) {
        feed.load("error_limit: 2, operator: " + operator, ID_AND_LABEL);
        feed.file("a.csv", "id,label~1,a~x,b~1,a~y,junk~").run();
        feed.nextDay().file("a.csv", "id,label~0,new~1,a~2,b~1,a~1,a~").run();
        assertThat(feed.output()).contains("read 5 = applied 3 + rejected 0 + ignored 2 (2 loaded before)");
        assertThat(feed.rows()).isEqualTo("0|new 1|a 1|a 1|a 2|b");
        assertThat(project.rows("m_error_1")).isEmpty();
        assertThat(project.rows("SELECT rows_applied, rows_rejected FROM m_load_log"))
                .containsExactly("5|0");
        assertThat(feed.file("a.csv", "id,label~1,a~x,b~1,a~y,junk~").run().output())
                .contains("Skipped 1 of 1");
    }

    @Test
    void findsTheAppliedLinesOfALargeFile() {
        int rows = 5 * AppliedRows.MOST_STRETCHES;
        String bad = IntStream.range(0, rows)
                .mapToObj(id -> id + (id % 1000 == 7 ? ",too long" : ",a"))
                .collect(joining("~", "id,label~", "~"));
        feed.load("error_limit: 10", ID_AND_LABEL).file("a.csv", bad).run();
        String mended = bad.replace("~7,too long", "").replace("too long", "b") + "-1,c~";
        feed.file("a.csv", mended.replace("~2009,", "~-2,c~2009,").replace("~5555,", "~-3,c~-4,c~-5,c~5555,"))
                .run();

        assertThat(feed.rows("COUNT(*), COUNT(DISTINCT id)")).isEqualTo((rows + 4) + "|" + (rows + 4));
        assertThat(feed.file("a.csv", mended.replace("~2009,", "~-2,c~2009,")).failure())
                .contains("would double rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void findsTheAppliedLinesAmongVeryManyRejects(String operator) {
        int rows = 2 * AppliedRows.MOST_STRETCHES + 100;
        String bad = IntStream.range(0, rows)
                .mapToObj(id -> id + (id % 2 == 1 ? ",too long" : ",a"))
                .collect(joining("~", "id,label~", "~"));
        String mended = bad.replace("too long", "b");
        feed.load("error_limit: unlimited, batch_rows: 4050, operator: " + operator, ID_AND_LABEL)
                .file("a.csv", bad)
                .run();

        assertThat(feed.nextDay().file("a.csv", mended.replace("~8,a", "~8,z")).failure())
                .contains("would double rows");
        assertThat(feed.file("a.csv", mended).run().rows("COUNT(*), COUNT(DISTINCT id)"))
                .isEqualTo(rows + "|" + rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id,label~1,a~2,bc~3,d~", "id,label~1,a~"})
    void refusesAResendThatChangesOrLacksAppliedRows(String resend) {
        feed.load("", ID_AND_LABEL).file("a.csv", "id,label~1,a~2,b").run();
        assertThat(feed.file("a.csv", resend).nextDay().failure())
                .contains("in/a.csv:1:1: This file was loaded on 2024-06-01", "m_load_log", "stamp: file");
        assertThat(feed.rows()).isEqualTo("1|a 2|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator: update", "operator: stream", "key: id"})
    void replacesTheRowsThatHaveAResendsStamp(String settings) {
        feed.load(settings, ID_AND_LABEL, "{name: origin, stamp: file, tests: [not_null]}");
        feed.file("a.csv", "id,label~1,a~2,b").file("b.csv", "id,label~9,z~").run();
        feed.nextDay().file("a.csv", "id,label~1,a~2,bc~3,d~").run();
        assertThat(feed.rows("id, label, origin")).isEqualTo("1|a|in/a.csv 2|bc|in/a.csv 3|d|in/a.csv 9|z|in/b.csv");
        assertThat(feed.file("a.csv", "id,label~").failure()).contains("has no rows", "allow_empty");
        assertThat(feed.file("a.csv", "id,label~x,a~").failure()).contains("error_limit");
        assertThat(feed.rows()).isEqualTo("1|a 2|bc 3|d 9|z");
    }

    @Test
    void aStampThatCameLaterOrThatOtherDaysShareReplacesNothing() {
        feed.load("files: in/a.csv", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~")
                .run();
        feed.load("files: in/a.csv", ID_AND_LABEL, FILE_STAMP);
        assertThat(feed.file("a.csv", "id,label~1,b~").failure()).contains("would double rows");
        feed.nextDay().run().nextDay().file("a.csv", "id,label~1,c~").run();
        assertThat(feed.file("a.csv", "id,label~1,d~").failure()).contains("stamp: run_date");
        assertThatThrownBy(() -> feed.backOut("in/a.csv")).hasMessageContaining("cannot be told from");
        feed.load("files: in/a.csv", ID_AND_LABEL, FILE_STAMP, "{name: loaded_on, stamp: run_date}");
        feed.nextDay().run().file("a.csv", "id,label~1,e~").run();
        assertThat(feed.rows()).isEqualTo("1|a 1|b 1|c 1|e");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void aMendedLineDoesNotOverwriteWhatALaterFileThatIsGoneMayHaveGiven(String operator) {
        feed.load("action: upsert, key: id, error_limit: 2, operator: " + operator, ID_AND_LABEL);
        feed.file("d_1.csv", "id,label~1,one~2,too long~3,too long~").run();
        feed.nextDay().file("d_2.csv", "id,label~2,newer~").run().remove("d_2.csv");

        assertThat(feed.file("d_1.csv", "id,label~1,one~2,older~3,three~").failure())
                .contains("d_1.csv:3", "d_2.csv");
        assertThat(feed.rows()).isEqualTo("1|one 2|newer");

        feed.file("d_1.csv", "id,label~1,one~2,too long~3,three~").run();
        assertThat(feed.rows()).isEqualTo("1|one 2|newer 3|three");

        feed.file("d_2.csv", "id,label~2,newer~")
                .file("d_1.csv", "id,label~1,one~2,older~3,three~")
                .run();
        assertThat(feed.rows()).isEqualTo("1|one 2|newer 3|three");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void aKeyedResendDoesNotUndoLaterRows(String operator) {
        feed.load("action: upsert, key: id, error_limit: 1, operator: " + operator, ID_AND_LABEL);
        feed.file("d_9.csv", "id,label~1,nine~2,too long~2,nine~3,nine~").file("d_10.csv", "id,label~1,ten~");
        assertThat(feed.run().rows()).isEqualTo("1|ten 2|nine 3|nine");
        feed.file("d_9.csv", "id,label~1,nine~2,early~2,nine~3,nine~").run();
        assertThat(feed.rows()).isEqualTo("1|ten 2|nine 3|nine");
        feed.file("d_9.csv", "id,label~1,new~2,new~3,new~").run();
        assertThat(feed.rows()).isEqualTo("1|ten 2|new 3|new");
        assertThat(feed.remove("d_10.csv").file("d_9.csv", "id,label~1,newer~").failure())
                .contains("could undo in/d_10.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"archive: done", "files: 'in/${run.date}.csv'"})
    void aKeyedResendFindsLaterFilesThatNoLongerMatch(String settings) {
        feed.load("action: upsert, key: id, error_limit: 2, " + settings, ID_AND_LABEL);
        feed.file("2024-06-01.csv", "id,label~1,too long~2,too long~3,a~").run();
        feed.nextDay().file("2024-06-02.csv", "id,label~1,later~").run();
        project.runDate = Optional.of(LocalDate.of(2024, 6, 1));

        assertThat(feed.file("2024-06-01.csv", "id,label~1,a~2,a~3,a~").run().rows())
                .isEqualTo("1|later 2|a 3|a");
        assertThat(feed.file("2024-06-01.csv", "id,label~1,b~2,b~3,b~").run().rows())
                .isEqualTo("1|later 2|b 3|b");
    }

    @Test
    void aStampedUpsertRemovesOnlyWhatItsFileAdded() {
        feed.load("action: upsert, key: id, archive: done", ID_AND_LABEL, FILE_STAMP);
        feed.file("a.csv", "id,label~1,a~2,a~3,a~")
                .run()
                .file("b.csv", "id,label~1,b~4,b~")
                .run();
        feed.file("a.csv", "id,label~1,new~2,new~").run();
        assertThat(feed.rows()).isEqualTo("1|b 2|new 4|b");
        assertThat(feed.file("b.csv", "id,label~4,new~").failure()).contains("lacks 1 key");
        assertThatThrownBy(() -> feed.backOut("in/b.csv")).hasMessageContaining("overwrote rows");
        assertThat(feed.backOut("in/a.csv")).isEqualTo(1);
        assertThat(feed.rows()).isEqualTo("1|b 4|b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        update; update; 1|a 2|b 3|old;     1|a 2|b 3|c
        stream; update; 1|a 2|b 3|old;     1|a 2|b 3|c
        stream; upsert; 1|a 2|b 3|old;     1|a 2|b 3|c
        stream; delete; 3|old;             ''
        """)
    void aKeyedActionSkipsMendsAndRepeats(String operator, String action, String mended, String repeated) {
        project.execute(
                "CREATE MULTISET TABLE m (id INTEGER, label VARCHAR(5)) UNIQUE PRIMARY INDEX (id)",
                "INSERT INTO m VALUES (1, 'old'); INSERT INTO m VALUES (2, 'old'); INSERT INTO m VALUES (3, 'old')");
        feed.load("key: id, error_limit: 1, operator: " + operator + ", action: " + action, ID_AND_LABEL);
        feed.file("a.csv", "id,label~1,a~,b~").run();

        assertThat(feed.nextDay().file("a.csv", "id,label\r~1,a\r~,b").run().output())
                .contains("Skipped 1 of 1");
        assertThat(feed.file("a.csv", "id,label~1,a~2,b~").run().output())
                .contains("applied 1 + rejected 0 + ignored 1 (1 loaded before)");
        assertThat(feed.rows()).isEqualTo(mended);
        assertThat(feed.file("a.csv", "id,label~2,b~3,c~").run().output())
                .contains("applies again by its key", "rejected 0");
        assertThat(feed.rows()).isEqualTo(repeated);
    }

    @Test
    void aDeleteThatIsResentDoesNotMissItsKeys() {
        feed.load("key: id", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~2,b~3,c~4,d~")
                .run()
                .remove("a.csv");
        feed.load("action: delete, key: id", ID_AND_LABEL)
                .file("b.csv", "id~1~2~")
                .run();
        assertThat(feed.file("b.csv", "id~1~3~").run().rows()).isEqualTo("4|d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator: update", "action: replace", "operator: stream"})
    void aFileThatChangesWhileItIsReadFails(String settings) {
        feed.load(settings, ID_AND_LABEL).file("a.csv", "id,label~1,a~");
        AtomicBoolean once = new AtomicBoolean();
        project.connections = Interceptor.watching(sql -> {
            if (sql.startsWith("CREATE") && sql.contains("tdm_row") && !once.getAndSet(true)) {
                feed.file("a.csv", "id,label~1,a~2,b~");
            }
        });
        assertThat(feed.failure()).contains("in/a.csv:1:1: This file changed while it was being read");
        assertThat(feed.run().rows()).isEqualTo("1|a 2|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in/*.csv", "in/2024-06-01.csv", "'in/${run.date}.csv'"})
    void theNextRunFinishesAKilledStream(String files) {
        feed.load("operator: stream, batch_rows: 1, files: " + files, ID_AND_LABEL);
        feed.file("2024-06-01.csv", "id,label~1,a~2,b~3,c~");
        AtomicInteger sent = new AtomicInteger();
        project.connections =
                Feed.dying(sql -> sql.startsWith("INSERT INTO \"shop\".\"m\" ") && sent.incrementAndGet() == 2, true);
        feed.failure();
        project.connections = UnaryOperator.identity();
        assertThat(feed.rows()).isEqualTo("1|a");
        assertThat(feed.nextDay().remove("2024-06-01.csv").failure()).contains("stopped after line 2");
        feed.file("2024-06-01.csv", "id,label~1,a~2,b~3,c~").run();
        assertThat(feed.rows()).isEqualTo("1|a 2|b 3|c");
        assertThat(project.rows("SELECT load_status, rows_applied FROM m_load_log"))
                .containsExactly("finished|3");
    }

    @Test
    void aPreHookDoesNotRunWhenThereIsNothingToLoad() {
        feed.load("pre_hook: 'DELETE FROM $this'", ID_AND_LABEL);
        project.execute("CREATE MULTISET TABLE m (id INTEGER, label VARCHAR(5))");
        assertThat(feed.file("a.csv", "id,label~1,a~").run().nextDay().run().rows())
                .isEqualTo("1|a");
    }

    @Test
    void aReplaceForAnEarlierDateIsNotSkipped() {
        feed.load("action: replace", ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~")
                .run();
        feed.nextDay().file("a.csv", "id,label~2,b~").run();
        project.runDate = Optional.of(LocalDate.of(2024, 6, 1));
        assertThat(feed.file("a.csv", "id,label~1,a~").run().rows()).isEqualTo("1|a");
    }

    @Test
    void loadsWhatIsReadyAndArchivesItWithoutOverwriting() throws InterruptedException {
        feed.load("files: 'in/**/*', ready_suffix: .ok, archive: in/done", ID_AND_LABEL);
        feed.file("a.csv", "id,label~1,a~").file("b.csv", "id,label~2,b~").file("done/a.csv", "older");
        assertThat(feed.failure()).contains("no marker in/a.csv.ok");
        feed.file("a.csv.ok", "");
        project.models().plan(Selection.ALL, Flags.of(Map.of()));
        assertThat(root.resolve("in/a.csv")).exists();
        assertThat(feed.run().run().rows()).isEqualTo("1|a");
        assertThat(feed.file("b.ok", "").run().rows()).isEqualTo("1|a 2|b");
        assertThat(root.resolve("in").toFile().list()).containsExactly("done");
        assertThat(root.resolve("in/done").toFile().list())
                .containsExactlyInAnyOrder("a.csv", "a.2.csv", "a.csv.ok", "b.csv", "b.ok");
        assertThat(project.read("in/done/a.csv")).isEqualTo("older");
    }

    @Test
    void filesThatWereNotYetArchivedDoNotReplaceTheTableAlone() {
        feed.load("action: replace, archive: done", ID_AND_LABEL);
        feed.file("a.csv", "id,label~1,a~").file("b.csv", "id,label~2,b~");
        project.file("done", "A file is in the folder's way.");
        assertThat(feed.failure()).contains("The rows are loaded, and their files could not be archived");
        assertThat(root.resolve("done").toFile().delete()).isTrue();
        assertThat(feed.remove("a.csv").nextDay().run().rows()).isEqualTo("1|a 2|b");
        assertThat(root.resolve("done/b.csv")).exists();
    }

    @Test
    void backsOutAFile() {
        feed.load("error_limit: 1", ID_AND_LABEL, FILE_STAMP);
        feed.file("a.csv", "id,label~1,a~x,b~").file("c.csv", "id,label~2,b~").run();
        assertThatThrownBy(() -> feed.backOut("in/b.csv")).hasMessageContaining("no entry for in/b.csv");
        project.connections = Interceptor.refusing("DELETE FROM \"shop\".\"m_load_log\"", 1, 2644);
        assertThatThrownBy(() -> feed.backOut("in/a.csv")).hasMessageContaining("Refused");
        assertThat(feed.rows()).isEqualTo("1|a 2|b");
        assertThat(feed.nextDay().backOut("./in/a.csv")).isEqualTo(1);
        assertThat(feed.rows()).isEqualTo("2|b");
        assertThat(project.rows("SELECT file_path FROM m_load_log")).containsExactly("in/c.csv");
        assertThat(project.rows("m_error_1")).isEmpty();
        assertThat(feed.run().rows()).isEqualTo("1|a 2|b");
    }

    @Test
    void doesNotBackOutRowsThatHaveNoStamp() {
        feed.load("", ID_AND_LABEL).file("a.csv", "id,label~1,a~").run();
        feed.load("", ID_AND_LABEL, FILE_STAMP).run();
        assertThatThrownBy(() -> feed.backOut("in/a.csv"))
                .hasMessageContaining("without a column that has 'stamp: file'");
        assertThat(project.rows("m_load_log")).hasSize(1);
    }

    @Test
    void ordersNamesAsPeopleNumberThem() {
        List<String> names = List.of("d.csv", "d_02.csv", "d_2.csv", "d_9.csv", "d_9_1.csv", "d_10.csv", "e_1.csv");
        assertThat(Stream.of(6, 2, 5, 0, 4, 1, 3).map(names::get).sorted(new NaturalOrder()))
                .isEqualTo(names);
    }
}
