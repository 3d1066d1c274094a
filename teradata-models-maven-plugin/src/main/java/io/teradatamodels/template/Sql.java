package io.teradatamodels.template;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rendered SQL, with a slot for each relation and a map back to its templates. A slot is spelt as a quoted name, so the
 * text can be parsed before its relations are chosen.
 */
public record Sql(List<Piece> pieces) {
    /** Text that starts at an offset of a template, and follows it character by character if it is {@code verbatim}. */
    public record Piece(String text, SourceText origin, int offset, boolean verbatim) {}

    /** Replaces the characters from {@code start} up to {@code end}. */
    public record Edit(int start, int end, String text) {}

    /** What {@code $files} prints: the name under which an external model's files are given to its query. */
    public static final Name FILES = new Name("tdm_files");

    /** What {@code #partition} prints is this and its key: a column of {@link #FILES}. */
    public static final String PARTITION = "tdm_partition_";

    private static final Pattern SLOT = Pattern.compile("\"\uE010(\\d+)\uE011\"");

    public static Sql of(SourceText origin, String text) {
        return new Sql(List.of(new Piece(text, origin, 0, false)));
    }

    public static String slot(int node) {
        return "\"\uE010" + node + "\uE011\"";
    }

    public String text() {
        return pieces.stream().map(Piece::text).collect(joining());
    }

    /** The nodes that it names. */
    public Set<Integer> slots() {
        return SLOT.matcher(text())
                .results()
                .map(slot -> Integer.valueOf(slot.group(1)))
                .collect(toCollection(LinkedHashSet::new));
    }

    public Position position(int offset) {
        int start = 0;
        for (int i = 0; ; i++) {
            Piece piece = pieces.get(i);
            if (offset < start + piece.text().length() || i == pieces.size() - 1) {
                return piece.origin().position(piece.offset() + (piece.verbatim() ? offset - start : 0));
            }
            start += piece.text().length();
        }
    }

    public Sql slice(int start, int end) {
        return edit(List.of(new Edit(0, start, ""), new Edit(end, text().length(), "")));
    }

    public Sql append(Sql more) {
        return new Sql(Stream.concat(pieces.stream(), more.pieces.stream()).toList());
    }

    public Sql append(String more) {
        return edit(List.of(new Edit(text().length(), text().length(), more)));
    }

    public Sql prepend(String more) {
        return edit(List.of(new Edit(0, 0, more)));
    }

    /** Applies edits that do not overlap. */
    public Sql edit(List<Edit> edits) {
        Deque<Edit> pending = edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .collect(toCollection(ArrayDeque::new));
        List<Piece> result = new ArrayList<>();
        int start = 0;
        int copied = 0;
        for (Piece piece : pieces) {
            int end = start + piece.text().length();
            while (!pending.isEmpty() && pending.peek().start() <= end) {
                Edit edit = pending.remove();
                copy(piece, copied - start, edit.start() - start, result);
                result.add(new Piece(
                        edit.text(),
                        piece.origin(),
                        piece.offset() + (piece.verbatim() ? Math.max(0, edit.start() - start) : 0),
                        false));
                copied = edit.end();
            }
            copy(piece, copied - start, piece.text().length(), result);
            copied = Math.max(copied, end);
            start = end;
        }
        return new Sql(result);
    }

    private static void copy(Piece piece, int from, int to, List<Piece> result) {
        if (from < to) {
            result.add(new Piece(
                    piece.text().substring(from, to),
                    piece.origin(),
                    piece.offset() + (piece.verbatim() ? from : 0),
                    piece.verbatim()));
        }
    }

    public Sql resolve(IntFunction<RelationName> relations) {
        return edit(SLOT.matcher(text())
                .results()
                .map(slot -> new Edit(
                        slot.start(),
                        slot.end(),
                        relations.apply(Integer.parseInt(slot.group(1))).quoted()))
                .toList());
    }

    /**
     * Puts other tables, or queries in parentheses, in the place of some relations. Each takes its relation's name as an
     * alias unless it has one, so that columns qualified by that name still resolve.
     */
    public Sql swap(Map<Integer, String> standIns, IntFunction<RelationName> relations) {
        String text = text();
        Map<Integer, Boolean> aliased = new HashMap<>();
        try {
            SqlParser.parseRequest(text).stream()
                    .flatMap(statement -> statement.findAll(TableReference.Table.class).stream())
                    .forEach(table ->
                            aliased.put(table.span().start(), table.alias().isPresent()));
        } catch (SqlSyntaxException unread) {
            // Without a tree we cannot tell where an alias belongs, and a plain swap is right for most queries.
            aliased.clear();
        }
        return edit(SLOT.matcher(text)
                .results()
                .filter(slot -> standIns.containsKey(Integer.valueOf(slot.group(1))))
                .map(slot -> {
                    int node = Integer.parseInt(slot.group(1));
                    String name = relations.apply(node).name().quoted();
                    String standIn = requireNonNull(standIns.get(node));
                    return new Edit(
                            slot.start(),
                            slot.end(),
                            aliased.isEmpty() || aliased.getOrDefault(slot.start(), false)
                                    ? standIn
                                    : aliased.containsKey(slot.start())
                                            ? standIn + " AS " + name
                                            : text.startsWith(".", slot.end()) ? name : slot.group());
                })
                .toList());
    }
}
