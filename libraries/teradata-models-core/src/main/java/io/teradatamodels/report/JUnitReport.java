package io.teradatamodels.report;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.run.NodeResult;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run in Surefire's XML, which CI servers show. It holds no rows of data, save a unit test's, which are made up. */
public record JUnitReport(Secrets secrets) {
    public String xml(String project, List<NodeResult> results, Duration took) {
        Function<Status, Long> count = status ->
                results.stream().filter(result -> result.status() == status).count();
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        xml.append("<testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%s\">\n"
                .formatted(
                        escapeXml10(project),
                        results.size(),
                        count.apply(Status.FAIL),
                        count.apply(Status.ERROR),
                        count.apply(Status.SKIPPED) + count.apply(Status.UNCHANGED),
                        seconds(took)));
        results.forEach(result -> xml.append(testCase(project, result)));
        return xml.append("</testsuite>\n").toString();
    }

    private String testCase(String project, NodeResult result) {
        String kind = StringUtils.substringBefore(result.entry().id(), '.');
        String start = "  <testcase classname=\"%s.%ss\" name=\"%s\" time=\"%s\""
                .formatted(
                        escapeXml10(project),
                        kind,
                        escapeXml10(result.name()),
                        seconds(result.entry().took()));
        String content = switch (result.status()) {
            case SUCCESS, PASS -> "";
            case WARN -> "<system-out>" + detail(kind, result) + "</system-out>";
            case SKIPPED, UNCHANGED -> "<skipped/>";
            case FAIL -> problem("failure", kind, result);
            case ERROR -> problem("error", kind, result);
        };
        return content.isEmpty() ? start + "/>\n" : start + ">" + content + "</testcase>\n";
    }

    private String problem(String element, String kind, NodeResult result) {
        return "<%1$s message=\"%2$s\">%3$s</%1$s>"
                .formatted(element, escape(result.entry().message()), detail(kind, result));
    }

    private String detail(String kind, NodeResult result) {
        List<String> rows = kind.equals("unit_test") ? TextTable.lines(result.shown()) : List.of();
        return escape(Stream.concat(result.problems().stream().map(Diagnostic::toString), rows.stream())
                .collect(joining("\n")));
    }

    private String escape(String text) {
        return escapeXml10(secrets.hide(text));
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }
}
