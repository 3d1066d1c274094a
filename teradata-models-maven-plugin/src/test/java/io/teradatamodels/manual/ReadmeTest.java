package io.teradatamodels.manual;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.diagnostic.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** Ties each claim of the README to the tests that hold it, so that neither can change without the other being looked at. */
class ReadmeTest {
    /** The one cell of the table that admits something, and so needs no test. */
    private static final String NOT_PROVED = "**No**";

    private static final Map<String, List<String>> CLAIMS = Map.ofEntries(
            entry(
                    "No run loses data.",
                    List.of(
                            "FaultSweepTest#losesNoRow",
                            "OwnershipTest#leavesAFilledTableThatItDidNotBuildUntilItIsAdopted",
                            "OwnershipTest#keepsHistoryUntilAFullRefresh",
                            "ExactValuesTest#neverChangesAValue")),
            entry(
                    "You can build and test with no server.",
                    List.of(
                            "DialectCasesTest#localTargetAgreesWithEveryShippedCase",
                            "UnitTestTest#passesWithoutTouchingTheTarget")),
            entry(
                    "Your old work runs.",
                    List.of(
                            "DbtProjectTest#readsPathsConfigsAndPropertiesAsDbtDoes",
                            "BteqRunTest#doesWhatBteqDoes",
                            "TptImportTest#aLongHandJobLoadsItsFileWithNoLimitOnErrors")),
            entry(
                    "On the local target; wrong columns are found at compile time",
                    List.of("GuideTest#buildsTwice", "OfflineCheckTest#findsWhatIsCertain")),
            entry(
                    "Its old rows stay",
                    List.of(
                            "TableTest#publishesNoRowsThatFailTheirTests",
                            "IncrementalTest#testsTheWholeResultBeforeItWrites")),
            entry("Survives", List.of("TableTest#carriesGrantsStatisticsAndCommentsThroughARebuild")),
            entry(
                    "7 requests; one logon for each thread",
                    List.of(
                            "RoundTripsTest#rebuildsAPlainTableInSevenRequests",
                            "RoundTripsTest#logsOnOnceForEachThread")),
            entry(
                    "Loads, which take each file once, keep rejects in error tables, and restart after a failure",
                    List.of(
                            "OnceTest#skipsWhatIsLoadedWhateverTheDateOrTheLineEnds",
                            "LoadTest#accountsForEveryBadRow",
                            "OnceTest#theNextRunFinishesAKilledStream")),
            entry(
                    "A model can write a file each time it is published",
                    List.of("ExportTest#aModelWritesItsFilesOnceItIsPublished")),
            entry(
                    "A versioned jar, which can be published whole and rolled back",
                    List.of(
                            "ReleaseTest#appliesAJarAndRecordsItsVersion",
                            "AtomicRunTest#everyKindOfNodeIsPublishedWholeOrNotAtAllAndRolledBack")));

    @Test
    void makesOnlyTheseClaims() {
        Page readme = Page.of("README.md");
        List<String> claims = new ArrayList<>(Page.find("(?m)^- \\*\\*(.+?)\\*\\*", readme.text()));
        readme.section("Beside dbt-teradata")
                .lines()
                .filter(line -> line.startsWith("| "))
                .skip(1)
                .map(row -> StringUtils.substringAfterLast(StringUtils.substringBeforeLast(row, " |"), "| "))
                .filter(cell -> !cell.equals(NOT_PROVED))
                .forEach(claims::add);
        assertThat(claims).containsExactlyInAnyOrderElementsOf(CLAIMS.keySet());
    }

    /** The tests are in other modules, whose test classes this one cannot load, so their source is read. */
    @Test
    void eachClaimHasTestsThatRun() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(Page.REPOSITORY)) {
            files = all.filter(file -> SourceText.name(Page.REPOSITORY, file).matches(".*src/test/java/.*Test\\.java"))
                    .toList();
        }
        CLAIMS.forEach(
                (claim, tests) -> assertThat(tests).as(claim).isNotEmpty().allMatch(test -> runs(test, files)));
    }

    private static boolean runs(String test, List<Path> files) {
        String method = " " + StringUtils.substringAfter(test, "#") + "(";
        return files.stream()
                .filter(file -> file.endsWith(StringUtils.substringBefore(test, "#") + ".java"))
                .map(file -> SourceText.read(Page.REPOSITORY, file).content())
                .filter(source -> source.contains(method) && !source.contains("\n@Disabled"))
                .map(source -> StringUtils.substringAfterLast(StringUtils.substringBefore(source, method), "\n\n"))
                .filter(annotations -> !annotations.contains("@Disabled"))
                .anyMatch(annotations -> annotations.contains("@Test") || annotations.contains("@ParameterizedTest"));
    }
}
