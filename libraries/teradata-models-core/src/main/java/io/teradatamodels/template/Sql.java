package io.teradatamodels.template;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Rendered SQL, with a slot for each relation and a map back to its templates. A slot is spelt as a quoted name, so the
 * text can be parsed before its relations are chosen.
 */
public final class Sql {
    /** Text that starts at an offset of a template, and follows it character by character if it is {@code verbatim}. */
    public record Piece(String text, SourceText origin, int offset, boolean verbatim) {}

    /** Replaces the characters from {@code start} up to {@code end}. */
    public record Edit(int start, int end, String text) {
        public static Edit of(Span span, String text) {
            return new Edit(span.start(), span.end(), text);
        }
    }

    /** What {@code $files} prints: the name under which an external model's files are given to its query. */
    public static final Name FILES = new Name("tdm_files");

    /** What {@code #partition} prints is this and its key: a column of {@link #FILES}. */
    public static final String PARTITION = "tdm_partition_";

    // Unicode keeps these two for a program's own use, so no text has them.
    private static final String SLOT_START = "\"\uFDD0";
    private static final String SLOT_END = "\uFDD1\"";

    private static final Comparator<Edit> IN_ORDER =
            Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end);

    private record Slot(int node, int start, int end) {}

    private final List<Piece> pieces;
    private final String text;

    public Sql(List<Piece> pieces) {
        this.pieces = pieces;
        String[] texts = new String[pieces.size()];
        Arrays.setAll(texts, index -> pieces.get(index).text());
        this.text = texts.length == 1 ? texts[0] : String.join("", texts);
    }

    public static Sql of(SourceText origin, String text) {
        return new Sql(List.of(new Piece(text, origin, 0, false)));
    }

    public static String slot(int node) {
        return SLOT_START + node + SLOT_END;
    }

    public static boolean holdsSlot(String text) {
        return text.contains(SLOT_START);
    }

    public List<Piece> pieces() {
        return pieces;
    }

    public String text() {
        return text;
    }

    /** The nodes that it names. */
    public Set<Integer> slots() {
        Set<Integer> nodes = new LinkedHashSet<>();
        findSlots().forEach(slot -> nodes.add(slot.node()));
        return nodes;
    }

    private List<Slot> findSlots() {
        List<Slot> slots = new ArrayList<>();
        for (int start = text.indexOf(SLOT_START); start >= 0; start = text.indexOf(SLOT_START, start + 1)) {
            int end = text.indexOf(SLOT_END, start);
            int node = end < 0 ? -1 : NumberUtils.toInt(text.substring(start + SLOT_START.length(), end), -1);
            if (node >= 0) {
                slots.add(new Slot(node, start, end + SLOT_END.length()));
            }
        }
        return slots;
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
        if (start == 0 && end == text.length()) {
            return this;
        }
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
        if (edits.isEmpty()) {
            return this;
        }
        List<Edit> sorted = new ArrayList<>(edits);
        sorted.sort(IN_ORDER);
        Deque<Edit> pending = new ArrayDeque<>(sorted);
        List<Piece> result = new ArrayList<>(pieces.size() + 2 * edits.size());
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
        if (from == 0 && to > 0 && to == piece.text().length()) {
            result.add(piece);
        } else if (from < to) {
            result.add(new Piece(
                    piece.text().substring(from, to),
                    piece.origin(),
                    piece.offset() + (piece.verbatim() ? from : 0),
                    piece.verbatim()));
        }
    }

    public Sql resolve(IntFunction<RelationName> relations) {
        List<Edit> edits = new ArrayList<>();
        for (Slot slot : findSlots()) {
            edits.add(new Edit(
                    slot.start(), slot.end(), relations.apply(slot.node()).quoted()));
        }
        return edit(edits);
    }

    /** The text of {@link #resolve}, for a caller that needs no positions. */
    public String resolvedText(IntFunction<RelationName> relations) {
        List<Slot> slots = findSlots();

        List<String> parts = new ArrayList<>(2 * slots.size() + 1);
        int copied = 0;
        for (Slot slot : slots) {
            parts.add(text.substring(copied, slot.start()));
            parts.add(relations.apply(slot.node()).quoted());
            copied = slot.end();
        }
        parts.add(text.substring(copied));
        return slots.isEmpty() ? text : String.join("", parts);
    }

    /**
     * Puts other tables, or queries in parentheses, in the place of some relations. Each takes its relation's name as an
     * alias unless it has one, so that columns qualified by that name still resolve.
     */
    public Sql swap(Map<Integer, String> standIns, IntFunction<RelationName> relations) {
        Map<Integer, TableReference.Table> tables = tablesByOffset();
        List<Edit> edits = new ArrayList<>();
        for (Slot slot : findSlots()) {
            String standIn = standIns.get(slot.node());
            if (standIn != null) {
                String alias = relations.apply(slot.node()).name().quoted();
                edits.add(new Edit(slot.start(), slot.end(), replacement(slot, standIn, alias, tables)));
            }
        }
        return edit(edits);
    }

    private String replacement(Slot slot, String standIn, String alias, Map<Integer, TableReference.Table> tables) {
        // Without a tree we cannot tell where an alias belongs, and a plain swap is right for most queries.
        if (tables.isEmpty()) {
            return standIn;
        }
        TableReference.Table table = tables.get(slot.start());
        if (table != null) {
            return table.alias().isPresent() ? standIn : standIn + " AS " + alias;
        }
        boolean qualifiesColumn = text.startsWith(".", slot.end());
        return qualifiesColumn ? alias : slot(slot.node());
    }

    /** The tables that this SQL reads, by where each starts. It is empty if the SQL cannot be parsed. */
    private Map<Integer, TableReference.Table> tablesByOffset() {
        try {
            return SqlParser.parseRequest(text).stream()
                    .flatMap(statement -> statement.findAll(TableReference.Table.class).stream())
                    .collect(toMap(table -> table.span().start(), table -> table, (first, second) -> second));
        } catch (SqlSyntaxException unread) {
            return Map.of();
        }
    }
}
