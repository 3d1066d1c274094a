package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An insert refuses a file that has only some of another's rows, wherever they stand, and takes rows that are rightly the same. */
class OverlapTest extends WithFeed {
    private static final String HEADER = "id,label,amount~";
    private static final String COPY = "in/b.csv looks like a copy";

    private static String lines(IntStream ids, IntFunction<String> line) {
        return ids.mapToObj(id -> line.apply(id) + "~").collect(joining());
    }

    private static String lines(IntStream ids) {
        return lines(ids, id -> id + ",sale," + id % 7 + ".50");
    }

    private static String up(int first, int last) {
        return lines(IntStream.rangeClosed(first, last));
    }

    private static String down(int first, int last) {
        return lines(IntStream.iterate(first, id -> id >= last, id -> id - 1));
    }

    /** No column tells these apart by itself. */
    private static String withoutIds(int first, int last) {
        return lines(IntStream.rangeClosed(first, last), row -> row / 10 + ",sale," + row % 10 + ".50");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "stream"})
    void aHookThatDeletesOtherRowsLetsInNoCopy(String operator) {
        feed.load("pre_hook: {sql: 'DELETE FROM $this WHERE id < 5', transaction: true}, operator: " + operator);
        feed.file("a.csv", HEADER + up(1, 50)).run().nextDay();

        assertThat(feed.file("b.csv", HEADER + up(1, 30)).failure()).contains(COPY, "has 26 of the 30 rows");
        assertThat(feed.file("b.csv", HEADER + up(1, 49) + "50,mended,1.50~").failure())
                .contains(COPY);
        assertThat(feed.rows("COUNT(*)")).isEqualTo("50");
        assertThat(feed.file("b.csv", HEADER + up(1, 4)).run().rows("COUNT(*)")).isEqualTo("50");
    }

    @Test
    void aHookThatIsLeftOutMakesNoRoom() {
        feed.load("pre_hook: {sql: 'DELETE FROM $this WHERE id <= 20', transaction: true}");
        feed.file("a.csv", HEADER + up(1, 20))
                .file("b.csv", HEADER + up(21, 40))
                .run();

        assertThat(feed.file("b.csv", HEADER + up(21, 40) + up(1, 15)).failure())
                .contains("The resend in/b.csv adds lines");
    }

    static Stream<Arguments> overlaps() {
        String scattered = lines(IntStream.range(0, 60).map(row -> row % 5 == 2 ? row / 2 + 1 : 100 + row));
        return Stream.of(
                arguments("newest first", "update", down(50, 1), down(100, 36)),
                arguments("newest first, large", "stream, batch_rows: 5000", down(3000, 1), down(6000, 2801)),
                arguments("oldest first, large", "update", up(1, 3000), up(2801, 6000)),
                arguments("at the end, no ids", "update", withoutIds(1, 50), withoutIds(60, 99) + withoutIds(20, 34)),
                arguments(
                        "in the middle, no ids",
                        "update",
                        withoutIds(1, 50),
                        withoutIds(60, 79) + withoutIds(36, 50) + withoutIds(80, 99)),
                arguments("scattered", "update", up(1, 50), scattered),
                arguments("the last row again", "update", up(1, 50), up(50, 90)),
                arguments("the last rows again, large", "stream, batch_rows: 5000", up(1, 3000), up(2996, 6000)),
                arguments("the first rows again, large", "update", down(3000, 1), down(6000, 2998)),
                arguments("one line alone", "update", up(1, 50), up(17, 17)),
                arguments("two lines alone", "stream", up(1, 50), up(1, 2)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("overlaps")
    void refusesAnOverlapInOneRunOrInTwo(String name, String operator, String earlier, String later) {
        feed.load("operator: " + operator).file("a.csv", HEADER + earlier).file("b.csv", HEADER + later);
        assertThat(feed.failure()).as(name).contains("in/b.csv", "Nothing was changed");

        String loaded = feed.remove("b.csv").run().rows("COUNT(*)");
        assertThat(feed.nextDay().file("b.csv", HEADER + later).failure()).contains(COPY, "repeat_files: ['in/b.csv']");
        assertThat(feed.rows("COUNT(*)")).isEqualTo(loaded);
    }

    @Test
    void refusesASmallOverlapInTheMiddleOfALargeFile() {
        feed.load("").file("a.csv", HEADER + up(1, 100)).run();

        assertThat(feed.file("b.csv", HEADER + up(1000, 2500) + up(60, 100) + up(2501, 4000))
                        .failure())
                .contains(COPY);
    }

    @Test
    void stampsOfFileAndLineHideNoOverlap() {
        feed.load("", Feed.FILE_STAMP, "{name: line_no, stamp: line}")
                .file("a.csv", HEADER + down(50, 1) + up(900, 911))
                .run();

        assertThat(feed.file("b.csv", HEADER + down(100, 48)).failure()).contains(COPY);
        assertThat(feed.file("b.csv", HEADER + down(90, 51) + up(900, 911))
                        .run()
                        .rows("COUNT(*)"))
                .isEqualTo("114");
    }

    @Test
    void aFixedPathRefusesAShortOverlapOnceTwoFilesHadNone() {
        feed.load("files: in/b.csv").file("b.csv", HEADER + up(1, 20)).run();
        feed.nextDay().file("b.csv", HEADER + up(21, 40)).run();

        assertThat(feed.nextDay().file("b.csv", HEADER + up(39, 60)).failure()).contains(COPY);
    }

    static Stream<Arguments> honestFeeds() {
        String fees = up(900, 902);
        return Stream.of(
                arguments("fees first", fees + up(1, 30), fees + up(31, 60)),
                arguments("fees last", up(1, 30) + fees, up(31, 60) + fees),
                arguments("fees between", up(1, 9) + fees + up(10, 30), up(31, 50) + fees + up(51, 60)),
                arguments("many fees last, large", up(1000, 3500) + up(1, 60), up(4000, 6600) + up(1, 60)),
                arguments("a second coffee", withoutIds(1, 30), withoutIds(30, 60)),
                arguments("a second coffee alone", withoutIds(1, 30), withoutIds(7, 7)),
                arguments(
                        "accounts that come back",
                        up(1, 30),
                        up(30, 30) + up(1, 20).replace("sale", "refund")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("honestFeeds")
    void loadsRowsThatMayRightlyRecur(String name, String earlier, String later) {
        String rows = String.valueOf((earlier + later).split("~").length);
        feed.load("").file("a.csv", HEADER + earlier).file("b.csv", HEADER + later);
        assertThat(feed.run().rows("COUNT(*)")).as(name).isEqualTo(rows);

        project.execute("DROP TABLE m");
        feed.remove("b.csv").run().nextDay().file("b.csv", HEADER + later);
        assertThat(feed.run().rows("COUNT(*)")).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            update; CLOB;       text %d
            stream; JSON(100);  [%d]
            update; XML;        <a>%d</a>
            update; BLOB;       %04d
            """)
    void largeValuesTellFilesApart(String operator, String type, String value) {
        IntFunction<String> line = row -> row % 20 + "," + value.formatted(row);
        String header = "id,body~";
        feed.load("operator: " + operator, "{name: body, data_type: '" + type + "'}");
        feed.file("0.csv", header + lines(IntStream.range(0, 20), line));
        feed.file("1.csv", header + lines(IntStream.range(20, 40), line)).run();
        feed.nextDay()
                .file("a.csv", header + lines(IntStream.range(40, 80), line))
                .run();

        assertThat(feed.nextDay()
                        .file("b.csv", header + lines(IntStream.range(45, 60), line))
                        .failure())
                .contains(COPY);
        assertThat(feed.rows("COUNT(*)")).isEqualTo("80");
    }

    @Test
    void aCutCopyIsKnownByItsStartWhereTooManyRowsDifferOnlyInALob() {
        IntFunction<String> line = row -> "1,text " + row;
        String header = "id,body~";
        feed.load("", "{name: body, data_type: CLOB}")
                .file("a.csv", header + lines(IntStream.range(0, 2100), line))
                .run();

        assertThat(feed.file("b.csv", header + lines(IntStream.range(0, 40), line))
                        .failure())
                .contains(COPY);
        assertThat(feed.file("b.csv", header + lines(IntStream.range(3000, 3040), line))
                        .run()
                        .rows("COUNT(*)"))
                .isEqualTo("2140");
    }

    private static String named(int first, int last) {
        return lines(IntStream.rangeClosed(first, last), id -> "T" + id + ",sale," + id * 37 + ".25");
    }

    private static String fees(int count) {
        return lines(IntStream.rangeClosed(1, count), fee -> "FEE" + fee + ",fee," + fee + ".00");
    }

    static Stream<Arguments> smallOverlaps() {
        String nine = named(201, 209);
        String six = named(201, 206);
        String forty = named(201, 240);
        return Stream.of(
                arguments("nine, corrected", named(101, 109), nine, nine.replace("7585.25", "7.00")),
                arguments("six, corrected", named(101, 106), six, six.replace("7622.25", "7.00")),
                arguments("cut inside a line", named(101, 109), nine, named(201, 207) + "T208,sale,7696.2"),
                arguments("grown", named(101, 109), nine, named(201, 212)),
                arguments(
                        "after fees",
                        fees(2) + named(101, 140),
                        fees(2) + forty,
                        fees(2) + named(233, 240) + named(301, 340)),
                arguments("one after fees", fees(3) + named(101, 106), fees(3) + six, fees(3) + named(206, 212)),
                arguments("without the fees", fees(3) + named(101, 106), fees(3) + six, named(205, 212)),
                arguments(
                        "two files joined",
                        fees(3) + named(101, 106),
                        fees(3) + six,
                        fees(3) + named(201, 205) + fees(3) + named(301, 306)),
                arguments("at the end", named(101, 140), forty, named(301, 340) + named(233, 240)),
                arguments("the lowest ids", named(241, 280), forty, named(201, 203) + named(301, 340)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("smallOverlaps")
    void rowsWithAnIdAreRefusedWhereverTheyStand(String name, String first, String second, String third) {
        feed.load("files: in/b.csv").file("b.csv", HEADER + first).run();
        String loaded = feed.nextDay().file("b.csv", HEADER + second).run().rows("COUNT(*)");
        assertThat(feed.nextDay().file("b.csv", HEADER + third).failure())
                .as(name)
                .contains(COPY, "repeat_files");
        assertThat(feed.rows("COUNT(*)")).isEqualTo(loaded);

        project.execute("DROP TABLE m");
        feed.load("").remove("b.csv").file("a.csv", HEADER + second).run();
        assertThat(feed.nextDay().file("b.csv", HEADER + third).failure())
                .as("as the second file")
                .contains("in/b.csv", "repeat_files");
    }

    @Test
    void aFeeMayBeAddedToTheStandingRows() {
        feed.load("");
        for (int day = 1; day <= 4; day++) {
            feed.nextDay()
                    .file(day + ".csv", HEADER + named(day * 100, day * 100 + 19) + fees(day < 3 ? 3 : 4))
                    .run();
        }
        assertThat(feed.rows("COUNT(*)")).isEqualTo("94");
    }

    @Test
    void feesStandApartFromRandomIds() {
        IntFunction<String> sale = row -> new UUID(row * 0x9E3779B97F4A7C15L, row * 0xC2B2AE3D27D4EB4FL) + ",sale,1.50";
        feed.load("")
                .file("a.csv", HEADER + lines(IntStream.range(0, 20), sale) + fees(2))
                .run()
                .nextDay();

        assertThat(feed.file("b.csv", HEADER + lines(IntStream.range(19, 40), sale))
                        .failure())
                .contains(COPY);
        assertThat(feed.file("b.csv", HEADER + lines(IntStream.range(20, 40), sale) + fees(2))
                        .run()
                        .rows("COUNT(*)"))
                .isEqualTo("44");
    }
}
