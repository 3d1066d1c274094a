package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.engine.plan.PlannedChange.Risk;
import io.teradatamodels.project.Secrets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A plan as a comment for a pull request. */
record PlanMarkdown(String target, List<PlannedChange> changes, List<String> space, Secrets secrets) {
    /** A comment's length is limited, and nobody reads a thousand safe changes. */
    private static final int MOST_SAFE = 100;

    /** An underscore inside a word means nothing in Markdown, and a colon only starts a link before slashes. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]|~#$]|(?<![\\p{L}\\p{N}_])_++|_++(?![\\p{L}\\p{N}])|:(?=//)|(?<=www)\\.");

    String text() {
        long blocking = changes.stream().filter(PlannedChange::blocks).count();
        StringBuilder text = new StringBuilder("## Plan for " + plain(target) + "\n\n");
        text.append(
                blocking == 0
                        ? "**The plan passes.**\n"
                        : "**The plan fails.** Mend or acknowledge " + Words.count(blocking, "change") + ".\n");
        for (Risk risk : Risk.values()) {
            List<PlannedChange> some =
                    changes.stream().filter(change -> change.risk() == risk).toList();
            int shown = risk == Risk.SAFE ? Math.min(some.size(), MOST_SAFE) : some.size();
            if (!some.isEmpty()) {
                text.append("\n### %s (%d)\n\n".formatted(risk.heading(), some.size()));
            }
            some.subList(0, shown).forEach(change -> text.append(item(change)));
            if (shown < some.size()) {
                text.append("- And %d more.\n".formatted(some.size() - shown));
            }
        }
        if (!space.isEmpty()) {
            text.append("\n### Space\n\n");
            space.forEach(line -> text.append("- ").append(plain(line)).append('\n'));
        }
        return text.toString();
    }

    private String item(PlannedChange change) {
        String exposures = change.exposures().isEmpty()
                ? ""
                : "  - Exposures hit: " + plain(String.join(", ", change.exposures())) + "\n";
        return "- **%s**%s: %s\n%s"
                .formatted(
                        plain(change.subject()),
                        change.acknowledged() ? " (acknowledged)" : "",
                        plain(change.description()),
                        exposures);
    }

    /** A user's text, on one line, with nothing that would make a link, a tag or a mention. */
    private String plain(String text) {
        return MARKUP.matcher(StringUtils.normalizeSpace(secrets.hide(text)))
                .replaceAll(mark -> Matcher.quoteReplacement(escaped(mark.group())))
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "@&#8203;");
    }

    private static String escaped(String marks) {
        return marks.chars().mapToObj(mark -> "\\" + (char) mark).collect(joining());
    }
}
