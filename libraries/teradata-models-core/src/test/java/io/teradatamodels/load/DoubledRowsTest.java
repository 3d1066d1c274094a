package io.teradatamodels.load;

import static io.teradatamodels.load.Feed.FILE_STAMP;
import static io.teradatamodels.load.Feed.ID_AND_LABEL;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An insert refuses rows that only their stored values show to have come before, and takes those of feeds that rightly repeat. */
class DoubledRowsTest extends WithFeed {
    private static final String HEADER = "id,label,amount,paid_on~";
    private static final String WHOLE = lines(1, 50);
    private static final String COPY = "in/b.csv looks like a copy";

    /** With it, the table keeps no earlier rows, and only the log can tell a copy. */
    private static final String DELETING_HOOK = "pre_hook: {sql: 'DELETE FROM $this', transaction: true}";

    private static String lines(int from, int to) {
        return lines(from, to, id -> id + ",A" + id + "," + id + ".50,2024-03-13");
    }

    private static String lines(int from, int to, IntFunction<String> line) {
        return IntStream.range(from, to).mapToObj(line).collect(joining("~", "", "~"));
    }

    static Stream<Arguments> copies() {
        return Stream.of(
                arguments("update", WHOLE, WHOLE.replace(".50", ".5")),
                arguments("update", WHOLE, WHOLE.replace("2024-03-13", "13/03/2024")),
                arguments("update", WHOLE, lines(1, 50, id -> id + ",A" + id + "  ," + id + ".50,2024-03-13")),
                arguments("update", lines(1, 3), lines(1, 3).replace(".50", ".5")),
                arguments("update", WHOLE + WHOLE, (WHOLE + WHOLE).replace(".50", ".5")),
                arguments("update", lines(1, 5) + lines(1, 2), (lines(1, 5) + lines(1, 2)).replace(".50", ".5")),
                arguments("update", WHOLE, lines(1, 40)),
                arguments("update", WHOLE, lines(7, 10)),
                arguments("update", WHOLE, WHOLE.replace(",3.50", ",99.50")),
                arguments("update", lines(1, 20) + "20,A20,2,", lines(1, 900)),
                arguments("stream", lines(1, 20) + "20,A20,2,", lines(1, 900)),
                arguments(
                        "stream, batch_rows: 500", lines(1, 900), lines(1, 900).replace(",1.50", ",9.50")));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("copies")
    void refusesACopyWhetherItComesWithItsOriginalOrAfterIt(String operator, String original, String copy) {
        feed.load("operator: " + operator).file("a.csv", HEADER + original).file("b.csv", HEADER + copy);
        assertThat(feed.failure()).contains("in/b.csv", "Nothing was changed");

        String loaded = feed.remove("b.csv").run().rows("COUNT(*)");
        assertThat(feed.nextDay().file("b.csv", HEADER + copy).failure()).contains(COPY, "repeat_files: ['in/b.csv']");
        assertThat(feed.rows("COUNT(*)")).isEqualTo(loaded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void refusesAMendedLineThatCameAlone(String operator) {
        feed.load("error_limit: 1, operator: " + operator, ID_AND_LABEL)
                .file("a.csv", "id,label~1,a~x,b~3,c~")
                .run();
        feed.nextDay().file("a_fix.csv", "id,label~2,b~").run();

        assertThat(feed.nextDay().file("a.csv", "id,label~1,a~2,b~3,c~4,d~").failure())
                .contains("The resend in/a.csv adds lines", "(line 3)");
        assertThat(feed.file("a.csv", "id,label~1,a~3,c~4,d~1,a~").run().rows()).isEqualTo("1|a 1|a 2|b 3|c 4|d");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesAResendWithTheRowsOfALaterFile(boolean corrected) {
        feed.load("", ID_AND_LABEL, FILE_STAMP)
                .file("a.csv", "id,label~1,a~0,fee~")
                .run();
        feed.nextDay().file("b.csv", "id,label~3,c~4,d~0,fee~").run();
        String resend = "id,label~1," + (corrected ? "z" : "a") + "~0,fee~";

        assertThat(feed.file("a.csv", resend + "3,c~4,d~").failure())
                .contains("The resend in/a.csv adds lines", "(line 4, 5)");
        assertThat(feed.file("a.csv", resend + "5,e~").run().rows("COUNT(*)")).isEqualTo("6");
    }

    @Test
    void aRunDateLetsInNoCorrectedOrCutCopyAndSnapshotsMustSaySo() {
        String stamp = "{name: as_of, stamp: run_date}";
        feed.load("", stamp).file("a.csv", HEADER + WHOLE).run().nextDay();

        assertThat(feed.file("b.csv", HEADER + WHOLE.replace(",3.50", ",99.50")).failure())
                .contains(COPY);
        assertThat(feed.file("b.csv", HEADER + lines(1, 30)).failure()).contains(COPY);

        feed.load("repeat_files: true", stamp)
                .file("b.csv", HEADER + lines(2, 51))
                .run();
        assertThat(feed.nextDay().file("c.csv", HEADER + lines(3, 52)).run().rows("COUNT(*)"))
                .isEqualTo("147");
    }

    @Test
    void aFixedPathRefusesARespeltCorrectedOrShorterCopyOnALaterDay() {
        feed.load("files: in/b.csv").file("b.csv", HEADER + WHOLE).run();

        assertThat(feed.nextDay()
                        .file("b.csv", HEADER + WHOLE.replace(".50", ".5"))
                        .failure())
                .contains(COPY);
        assertThat(feed.file("b.csv", HEADER + WHOLE.replace(",3.50", ",99.50")).failure())
                .contains(COPY);
        assertThat(feed.file("b.csv", HEADER + lines(1, 30)).failure()).contains(COPY);
        assertThat(feed.file("b.csv", HEADER + lines(45, 94)).failure()).contains(COPY);
        assertThat(feed.file("b.csv", HEADER + lines(50, 99)).run().rows("COUNT(*)"))
                .isEqualTo("98");
    }

    @Test
    void refusesARespeltCopyOfAFileThatHasStandingRows() {
        String standing = lines(900, 915);
        String second = lines(101, 121) + standing;
        feed.load("").file("a.csv", HEADER + WHOLE + standing).run();
        feed.nextDay().file("a2.csv", HEADER + second).run();

        assertThat(feed.nextDay()
                        .file("b.csv", HEADER + second.replace(".50", ".5"))
                        .failure())
                .contains(COPY);
        assertThat(feed.rows("COUNT(*)")).isEqualTo("99");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void refusesARespeltCopyInAFeedWhoseRowsLookAlike(String operator) {
        Random random = new Random(1);
        feed.load("operator: " + operator);
        List<String> lines = List.of();
        for (int day = 0; day < 4; day++) {
            lines = Stream.generate(() -> "%d,fee,%d.50,2024-03-13~".formatted(random.nextInt(4), random.nextInt(2)))
                    .limit(40)
                    .toList();
            feed.nextDay().file(day + ".csv", HEADER + String.join("", lines)).run();
        }
        String respelt = HEADER
                + lines.stream()
                        .sorted()
                        .collect(joining())
                        .replace(".50", ".5")
                        .replace("2024-03-13", "13/03/2024");

        assertThat(feed.nextDay().file("b.csv", respelt).failure())
                .contains("in/b.csv has the same values as in/3.csv", "repeat_files");
        assertThat(feed.rows("COUNT(*)")).isEqualTo("160");
        assertThat(feed.file("b.csv", respelt + "0,fee,0.5,13/03/2024~").failure())
                .contains("in/b.csv has the rows of in/3.csv", "in another spelling");
    }

    /** Sales of 120 kinds, with nothing to tell two of a kind apart. */
    private static List<String> sales(int seed, int count) {
        Random random = new Random(seed);
        return Stream.generate(() -> "%d,sale,%d.50,2024-03-13~".formatted(random.nextInt(12), random.nextInt(10)))
                .limit(count)
                .toList();
    }

    private static String file(List<String> lines) {
        return HEADER + String.join("", lines);
    }

    @ParameterizedTest
    @CsvSource({
        "in/b.csv, b.csv, 80, 1500",
        "in/b.csv, b.csv, 400, 1500",
        "in/b.csv, b.csv, 12, 900",
        "in/*.csv, a.csv, 12, 900"
    })
    void aBusyDayMayHaveAllTheRowsOfAQuietOne(String pattern, String first, int quiet, int busy) {
        feed.load("files: " + pattern).file(first, file(sales(1, quiet))).run();

        assertThat(feed.nextDay().file("b.csv", file(sales(2, busy))).run().rows("COUNT(*)"))
                .isEqualTo(String.valueOf(quiet + busy));
    }

    @Test
    void aFixedPathKnowsRowsThatLookAlikeByTheirOrder() {
        List<String> lines = new ArrayList<>(sales(1, 300));
        feed.load("files: in/b.csv").file("b.csv", file(lines)).run();
        lines.addAll(0, sales(2, 200));
        assertThat(feed.nextDay().file("b.csv", file(lines)).run().rows("COUNT(*)"))
                .isEqualTo("500");

        lines.addAll(sales(3, 5));
        Collections.shuffle(lines, new Random(4));
        assertThat(feed.nextDay().file("b.csv", file(lines)).failure())
                .contains("may be a resend or a new file", "-Dteradata.runDate=");
        assertThat(feed.rows("COUNT(*)")).isEqualTo("500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void refusesACutOrCorrectedCopyOfRowsThatLookAlike(String operator) {
        List<String> lines = sales(2, 600);
        feed.load("extra_columns: ignore, operator: " + operator)
                .file("0.csv", file(sales(1, 600)))
                .run();
        feed.nextDay().file("a.csv", file(lines)).run().nextDay();

        assertThat(feed.file("b.csv", file(lines.subList(0, 500))).failure()).contains(COPY);
        assertThat(feed.file("b.csv", file(lines.subList(0, 599)) + "99,sale,1.50,2024-03-13~")
                        .failure())
                .contains(COPY);
        assertThat(feed.file("b.csv", file(lines).replace("~", ",sent~")).failure())
                .contains("has the same values as in/a.csv");
        assertThat(feed.rows("COUNT(*)")).isEqualTo("1200");
    }

    @ParameterizedTest
    @CsvSource({"in/b.csv, b.csv, 400, update", "in/b.csv, b.csv, 400, stream", "in/*.csv, a.csv, 3000, update"})
    void refusesALongerCopyThatIsRespelt(String pattern, String first, int rows, String operator) {
        feed.load("operator: " + operator + ", files: " + pattern)
                .file(first, HEADER + lines(1, 41))
                .run();
        List<String> longer = new ArrayList<>(IntStream.rangeClosed(1, rows)
                .mapToObj(id -> lines(id, id + 1).replace(".50", ".5"))
                .toList());
        Collections.shuffle(longer, new Random(1));

        assertThat(feed.nextDay().file("b.csv", file(longer)).failure())
                .contains("in/b.csv has the rows of in/" + first, "in another spelling");
        assertThat(feed.rows("COUNT(*)")).isEqualTo("40");
    }

    @Test
    void refusesACopyInAnotherLetterCase() {
        feed.load("").file("a.csv", HEADER + WHOLE).run();

        assertThat(feed.nextDay()
                        .file("b.csv", HEADER + WHOLE.replace('A', 'a'))
                        .failure())
                .contains("in/b.csv has the same values as in/a.csv");
        assertThat(feed.file("b.csv", HEADER + lines(1, 30).replace('A', 'a')).failure())
                .contains("in another spelling");
    }

    @Test
    void sendersWhoseRowsLookAlikeMaySpellThemAsTheyPlease() {
        feed.load("")
                .file("a.csv", file(sales(1, 600)))
                .file("b.csv", file(sales(2, 500)).replace("sale", "SALE"))
                .run();

        assertThat(feed.nextDay()
                        .file("c.csv", file(sales(3, 600)).replace(".50", ".5"))
                        .run()
                        .rows("COUNT(*)"))
                .isEqualTo("1700");
    }

    @Test
    void snapshotsThatChangeTheirSpellingAreRefusedOnlyOnce() {
        String stamp = "{name: as_of, stamp: run_date}";
        feed.load(DELETING_HOOK, stamp).file("a.csv", HEADER + WHOLE).run();
        assertThat(feed.nextDay()
                        .file("b.csv", HEADER + lines(2, 51).replace(".50", ".5"))
                        .failure())
                .contains("in another spelling");

        feed.load(DELETING_HOOK + ", repeat_files: [b.csv]", stamp).run();
        assertThat(feed.nextDay()
                        .file("c.csv", HEADER + lines(3, 52).replace(".50", ".5"))
                        .run()
                        .rows("COUNT(*), MIN(id)"))
                .isEqualTo("49|3");
    }

    @Test
    void aSortedFileAtAFixedPathIsNotTakenForAResendByItsOrder() {
        feed.load("files: in/b.csv")
                .file("b.csv", file(sales(1, 100).stream().distinct().sorted().toList()))
                .run();
        long first = Long.parseLong(feed.rows("COUNT(*)"));
        List<String> busy = Stream.concat(sales(1, 100).stream(), sales(1, 60).stream())
                .sorted()
                .toList();

        assertThat(feed.nextDay().file("b.csv", file(busy)).run().rows("COUNT(*)"))
                .isEqualTo(String.valueOf(first + 160));
    }

    @Test
    void standingRowsDoNotHideAPartialResend() {
        String fees = lines(900, 912);
        feed.load("").file("a.csv", HEADER + WHOLE + fees).run();
        feed.nextDay().file("a2.csv", HEADER + lines(101, 151) + fees).run();

        assertThat(feed.nextDay().file("b.csv", HEADER + fees + lines(111, 131)).failure())
                .contains(COPY);
    }

    @Test
    void aRunDateDoesNotLetInARespeltCopyOfAFileThatHasGrown() {
        feed.load(DELETING_HOOK, "{name: as_of, stamp: run_date}")
                .file("a.csv", HEADER + lines(1, 30))
                .run();
        feed.file("a.csv", HEADER + WHOLE).run();

        assertThat(feed.nextDay()
                        .file("b.csv", HEADER + WHOLE.replace(".50", ".5"))
                        .failure())
                .contains("in/b.csv has the same values as in/a.csv");
        assertThat(feed.rows("COUNT(*)")).isEqualTo("49");
    }

    @Test
    void loadsAFeedWithFewDistinctRows() {
        Random random = new Random(1);
        feed.load("", ID_AND_LABEL);
        for (int day = 0; day < 8; day++) {
            feed.nextDay()
                    .file(day + ".csv", "id,label~" + lines(0, 40, any -> random.nextInt(60) + ",a"))
                    .run();
        }
        assertThat(feed.rows("COUNT(*)")).isEqualTo("320");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowsThatAPreHookDeletesAreNotInTheWay(boolean transaction) {
        feed.load("pre_hook: {sql: 'DELETE FROM $this', transaction: " + transaction + "}");
        feed.file("a.csv", HEADER + WHOLE).run().file("b.csv", HEADER + lines(2, 51));
        assertThat(feed.run().rows("COUNT(*), MIN(id)")).isEqualTo("49|2");
    }

    @Test
    void oneFileIsLetInAndTheGuardStays() {
        feed.load("", ID_AND_LABEL).file("a.csv", "id,label~5,fee~").run();
        assertThat(feed.nextDay().file("b.csv", "id,label~5,fee~7,pay~9,pay~").failure())
                .contains(
                        "If it is, put it in the place of in/a.csv",
                        "If its rows are new",
                        "repeat_files: ['in/b.csv']");

        feed.load("repeat_files: ['in/b.csv', 'x_*.csv']", ID_AND_LABEL).run();
        feed.nextDay().file("c.csv", "id,label~5,fee~8,pay~").run();
        assertThat(feed.file("d.csv", "id,label~5,fee~7,pay~9,pay~").failure())
                .contains("in/d.csv has the same rows as in/b.csv");
        assertThat(feed.remove("d.csv")
                        .file("x_1.csv", "id,label~5,fee~8,pay~")
                        .run()
                        .rows("COUNT(*)"))
                .isEqualTo("8");
    }

    @Test
    void comparesValuesOfEveryKind() {
        feed.load(
                "",
                "{name: p, data_type: PERIOD(DATE)}",
                "{name: i, data_type: INTERVAL DAY}",
                "{name: b, data_type: VARBYTE(2)}",
                "{name: j, data_type: JSON(100)}",
                "{name: c, data_type: CLOB}",
                "{name: t, data_type: TIME(0) WITH TIME ZONE}",
                "{name: f, data_type: FLOAT}");
        IntFunction<String> line = id -> id + ",\"('2024-01-01', '2024-02-01')\",3,0A,{},text,10:00:00+01:00,";
        String header = "id,p,i,b,j,c,t,f~";
        feed.file("a.csv", header + lines(0, 5, line)).run();

        assertThat(feed.file("b.csv", header + lines(0, 4, line)).failure()).contains(COPY);
        assertThat(feed.file("b.csv", header + lines(5, 9, line)).run().rows("COUNT(*)"))
                .isEqualTo("9");
    }
}
