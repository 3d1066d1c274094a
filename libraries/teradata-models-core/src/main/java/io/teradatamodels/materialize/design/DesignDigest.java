package io.teradatamodels.materialize.design;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Contract;
import io.teradatamodels.spec.TableSpec;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Placement;
import io.teradatamodels.warehouse.ShownTable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the ledger keeps of a table's configured design, so that a later run can tell that the config has changed. */
public record DesignDigest(CompiledNode node) {
    /** A digest of the whole design, and then who gave the table which index and constraint. */
    public String text(OwnDesign own) {
        return whole() + " " + own.text();
    }

    /** Whether an entry is of a table that was made from this very config. */
    public boolean describes(LedgerEntry entry) {
        return !entry.design().isEmpty() && entry.design().startsWith(whole());
    }

    /** The {@link Marks} of the indexes and constraints that the config gives. */
    Set<String> marks() {
        Stream<String> indexes = node.table().indexClauses().stream()
                .flatMap(clause -> clause instanceof IndexClause.Index index ? Stream.of(index) : Stream.empty())
                .filter(index -> index.unique() || index.kind() == IndexClause.Index.Kind.SECONDARY)
                .map(Marks::index);
        return Stream.of(
                        indexes,
                        constrained("unique", "primary_key").map(columns -> Marks.index(true, columns)),
                        written().stream().flatMap(Marks::of),
                        constrained("not_null", "unique", "primary_key")
                                .flatMap(List::stream)
                                .map(Marks::notNull))
                .flatMap(marks -> marks)
                .collect(toCollection(LinkedHashSet::new));
    }

    private Stream<List<Name>> constrained(String... types) {
        return constraints().stream()
                .filter(constraint -> List.of(types).contains(constraint.type()))
                .map(Contract.Constraint::columns);
    }

    /** What the config gives as SQL, each piece as a table of its own. */
    private List<ShownTable> written() {
        Stream<String> ofDataTypes = node.table().clauses().entrySet().stream()
                .map(clauses -> clauses.getKey().quoted() + " " + clauses.getValue());
        return Stream.concat(
                        ofDataTypes.sorted(),
                        constraints().stream().flatMap(constraint -> element(constraint).stream()))
                .flatMap(element -> ShownTable.ofElement(element).stream())
                .toList();
    }

    /** As much of a constraint's DDL as its digest depends on. */
    private static Optional<String> element(Contract.Constraint constraint) {
        String expression = constraint.written().text("expression");
        return switch (constraint.type()) {
            case "check" -> Optional.of("CHECK (" + expression + ")");
            case "foreign_key" ->
                Optional.of("FOREIGN KEY (" + SqlText.names(constraint.columns()) + ") REFERENCES any_table");
            case "custom" ->
                Optional.of((constraint.onColumn() ? SqlText.names(constraint.columns()) + " " : "") + expression);
            default -> Optional.empty();
        };
    }

    private String whole() {
        TableSpec table = node.table();
        List<Object> parts = List.of(
                table.kind().orElse("MULTISET"),
                table.options(),
                table.index(),
                table.clauses(),
                constraints().stream()
                        .map(constraint -> constraint.written().unrendered() + constraint.columns())
                        .toList());
        return Checksums.of(StringUtils.deleteWhitespace(parts.toString()));
    }

    /** The columns of the indexes, other than the primary one, that the config asks for. */
    public List<List<Name>> secondaryIndexes() {

        Stream<List<Name>> inSql = written().stream().flatMap(table -> table.uniqueKeys().stream());
        return Stream.of(indexes(IndexClause.Index.Kind.SECONDARY), constrained("unique", "primary_key"), inSql)
                .flatMap(keys -> keys)
                .toList();
    }

    /** Whether the table that is there has another design than the config asks for. */
    public boolean differs(Optional<LedgerEntry> entry, Supplier<Placement> placement) {
        Optional<LedgerEntry> recorded = entry.filter(found -> !found.design().isEmpty());
        if (recorded.isPresent()) {
            return !describes(recorded.get());
        }
        // With no record, only the dictionary's indexes can be compared.
        return indexes(IndexClause.Index.Kind.PRIMARY)
                        .anyMatch(columns -> !Set.copyOf(columns)
                                .equals(Set.copyOf(placement.get().primaryIndex())))
                || indexes(IndexClause.Index.Kind.SECONDARY)
                        .anyMatch(columns -> !placement.get().indexed().containsAll(columns));
    }

    private Stream<List<Name>> indexes(IndexClause.Index.Kind kind) {
        return node.table().indexClauses().stream()
                .flatMap(clause -> clause instanceof IndexClause.Index index && index.kind() == kind
                        ? Stream.of(index)
                        : Stream.empty())
                .map(index -> index.columns().stream().map(Identifier::name).toList());
    }

    private List<Contract.Constraint> constraints() {
        return Contract.constraints(node);
    }
}
