package io.teradatamodels.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.run.NodeResult;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A line for each node as it ends, and a summary with every problem at the end. */
public final class RunReport implements Consumer<NodeResult> {
    private final Console console;
    private final int total;
    private final int nameWidth;
    private int count;

    public RunReport(Console console, List<CompiledNode> nodes) {
        this.console = console;
        this.total = nodes.size();
        this.nameWidth = Math.min(
                56, nodes.stream().mapToInt(node -> node.name().length()).max().orElse(1));
    }

    @Override
    public void accept(NodeResult result) {
        // An operation, such as a hook of the run, is not counted among the nodes.
        String progress = result.label().equals("operation") ? "" : ++count + "/" + total;
        String time = result.status() == Status.SKIPPED || result.status() == Status.UNCHANGED
                ? ""
                : seconds(result.entry().took());
        String line = StringUtils.leftPad(progress, 2 * Integer.toString(total).length() + 1) + " "
                + StringUtils.rightPad(word(result.status()), 6) + StringUtils.rightPad(result.label(), 12)
                + StringUtils.rightPad(result.name(), nameWidth) + StringUtils.leftPad(rows(result), 15)
                + StringUtils.leftPad(time, 9);
        console.info(line.stripTrailing());
        result.notes().forEach(note -> console.info("    " + note));
    }

    private static String rows(NodeResult result) {
        OptionalLong rows = result.entry().count();
        if (rows.isEmpty() || (result.status() == Status.PASS && rows.getAsLong() == 0)) {
            return "";
        }
        return Words.count(rows.getAsLong(), "row");
    }

    /** Prints the problems and the totals, and gives the totals. */
    public String summarise(List<NodeResult> results, Duration took) {
        for (NodeResult result : results) {
            result.problems().forEach(console::report);
            TextTable.lines(result.shown()).stream()
                    .map(line -> "    " + line)
                    .forEach(result.status() == Status.WARN ? console::warn : console::error);
        }
        String totals = totals(results.stream().map(NodeResult::entry).toList());
        console.info("Done in " + seconds(took) + ": " + totals + ".");
        return totals;
    }

    public static String totals(List<RunResults.Entry> entries) {
        Map<Status, Long> counts =
                entries.stream().collect(groupingBy(RunResults.Entry::status, TreeMap::new, Collectors.counting()));
        if (counts.isEmpty()) {
            return "nothing to do";
        }
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + wordInTotals(count.getKey()))
                .collect(joining(", "));
    }

    private static String wordInTotals(Status status) {
        return switch (status) {
            case SUCCESS -> "built";
            case PASS -> "passed";
            case WARN -> "warned";
            case FAIL -> "failed";
            case ERROR -> "in error";
            case SKIPPED -> "skipped";
            case UNCHANGED -> "unchanged";
        };
    }

    private static String word(Status status) {
        return switch (status) {
            case SUCCESS -> "OK";
            case SKIPPED -> "SKIP";
            case UNCHANGED -> "SAME";
            case PASS, WARN, FAIL, ERROR -> status.name();
        };
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).setScale(2, RoundingMode.HALF_UP) + " s";
    }
}
