package io.teradatamodels.editor.index;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.RefCall;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.template.Sql;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The SQL around a place in a file, and where that place is in it. */
record SqlAtCursor(String text, int cursor) {

    private static final Pattern SCRIPT_VARIABLE = Pattern.compile("\\$\\{[^}\\n]*+}");

    /** It is the rendered SQL if the template renders and reaches that place, and otherwise a sketch of it. */
    static SqlAtCursor of(ProjectIndex index, String file, int offset) {
        if (index.tags(file).isScript()) {
            String text = index.document(file).text();
            return new SqlAtCursor(withoutVariables(withoutComments(index.tags(file), text, 0, text.length())), offset);
        }
        return index.nodeIn(file).stream()
                .flatMap(node -> new NodeSql(index, node).renderings().stream())
                .flatMap(sql -> rendered(sql, index.document(file), offset).stream())
                .findFirst()
                .orElseGet(() -> sketch(index, file, offset));
    }

    private static String withoutVariables(String requests) {

        return SCRIPT_VARIABLE
                .matcher(requests)
                .replaceAll(variable -> "v".repeat(variable.group().length()));
    }

    private static Optional<SqlAtCursor> rendered(Sql sql, Document document, int offset) {
        int start = 0;
        for (Sql.Piece piece : sql.pieces()) {
            int within = offset - piece.offset();
            boolean isOfFile = piece.verbatim()
                    && piece.origin().start().file().equals(document.name())
                    && piece.origin().content().equals(document.text());
            if (isOfFile && within >= 0 && within <= piece.text().length()) {
                return Optional.of(new SqlAtCursor(sql.text(), start + within));
            }
            start += piece.text().length();
        }
        return Optional.empty();
    }

    /** Every branch is written, a ref is its relation, and any other value is a name that means nothing. */
    private static SqlAtCursor sketch(ProjectIndex index, String file, int offset) {
        String text = index.document(file).text();
        List<RefCall> refs = index.refs(file);
        StringBuilder sql = new StringBuilder();
        int cursor = offset;
        int copied = 0;
        for (TemplateTags.Tag tag : index.tags(file).all()) {
            sql.append(
                    withoutComments(index.tags(file), text, copied, tag.place().start()));
            if (tag.writes()) {
                Optional<CompiledNode> node = tag.name().equals("this")
                        ? index.nodeIn(file)
                        : refs.stream()
                                .filter(call -> tag.place().holds(call.name()))
                                .findFirst()
                                .flatMap(call -> index.find(call.reference(), file));
                sql.append(node.map(found -> found.relation().quoted()).orElse("tdm_value"));
            } else {
                sql.append(' ');
            }
            copied = tag.place().end();
            if (offset > tag.place().start()) {
                cursor = sql.length() + Math.max(0, offset - copied);
            }
        }
        return new SqlAtCursor(sql + withoutComments(index.tags(file), text, copied, text.length()), cursor);
    }

    private static String withoutComments(TemplateTags tags, String text, int start, int end) {
        StringBuilder kept = new StringBuilder();
        for (int at = start; at < end; at++) {
            kept.append(tags.layer(at) == TemplateTags.Layer.COMMENT ? ' ' : text.charAt(at));
        }
        return kept.toString();
    }
}
