package io.teradatamodels.migrate.dbt;

import io.teradatamodels.jinja.Tag;
import io.teradatamodels.jinja.Term;
import java.util.List;

/** What the output ends with at some place, on the worst way there. It tells whether a blank there would change the SQL. */
enum Edge {
    START,
    BLANK,
    SEPARATOR,
    WORD;

    Edge or(Edge other) {
        return compareTo(other) > 0 ? this : other;
    }

    Edge after(String text) {
        if (text.isBlank()) {
            return text.isEmpty() || this == START ? this : BLANK;
        }
        char last = text.charAt(text.length() - 1);
        return Character.isWhitespace(last) ? BLANK : ",(;".indexOf(last) >= 0 ? SEPARATOR : WORD;
    }

    Edge after(List<Tag> tags) {
        Edge edge = this;
        for (Tag tag : tags) {
            if (tag instanceof Tag.Text text) {
                edge = edge.after(text.text());
            } else if (tag instanceof Tag.If choice) {
                edge = edge.after(choice.then()).or(edge.after(choice.otherwise()));
            } else if (tag instanceof Tag.For loop) {
                edge = edge.after(loop.body()).or(edge.after(loop.otherwise()));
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
