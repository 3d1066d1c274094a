package io.teradatamodels.migrate.dbt;

import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import java.util.List;

/**
 * What a template's output ends with at some place, which tells whether a blank there would change the SQL. The
 * constants go from the safest to the least safe, and where branches differ the least safe counts.
 */
enum OutputEnding {
    START,
    BLANK,
    SEPARATOR,
    WORD;

    OutputEnding leastSafe(OutputEnding other) {
        return compareTo(other) > 0 ? this : other;
    }

    OutputEnding after(String text) {
        if (text.isBlank()) {
            return text.isEmpty() || this == START ? this : BLANK;
        }
        char last = text.charAt(text.length() - 1);
        if (Character.isWhitespace(last)) {
            return BLANK;
        }
        return ",(;".indexOf(last) >= 0 ? SEPARATOR : WORD;
    }

    /**
     * Whether the output of some tags starts with one of some characters, in every branch.
     *
     * @param otherwise the answer for what follows the tags, which counts if they print nothing
     */
    static boolean opens(List<Tag> tags, String characters, boolean otherwise) {
        for (int i = 0; i < tags.size(); i++) {
            Tag tag = tags.get(i);
            if (tag instanceof Tag.Text text && !text.text().isEmpty()) {
                return characters.indexOf(text.text().charAt(0)) >= 0;
            } else if (tag instanceof Tag.If || tag instanceof Tag.For) {
                boolean then = opens(tags.subList(i + 1, tags.size()), characters, otherwise);
                return tag instanceof Tag.If choice
                        ? opens(choice.then(), characters, then) && opens(choice.otherwise(), characters, then)
                        : opens(((Tag.For) tag).body(), characters, then)
                                && opens(((Tag.For) tag).otherwise(), characters, then);
            } else if (START.after(List.of(tag)) != START) {
                return false;
            }
        }
        return otherwise;
    }

    OutputEnding after(List<Tag> tags) {
        OutputEnding edge = this;
        for (Tag tag : tags) {
            if (tag instanceof Tag.Text text) {
                edge = edge.after(text.text());
            } else if (tag instanceof Tag.If choice) {
                edge = edge.after(choice.then()).leastSafe(edge.after(choice.otherwise()));
            } else if (tag instanceof Tag.For loop) {
                edge = edge.after(loop.body()).leastSafe(edge.after(loop.otherwise()));
            } else if (tag instanceof Tag.Output output) {
                edge = output.value() instanceof Term.Call call
                                && call.target().path().matches("config|return|log|print|exceptions\\..*")
                        ? edge
                        : WORD;
            } else if (tag instanceof Tag.Scope
                    || (tag instanceof Tag.CallBlock block
                            && !block.call().target().path().equals("statement"))) {
                edge = WORD;
            }
        }
        return edge;
    }
}
