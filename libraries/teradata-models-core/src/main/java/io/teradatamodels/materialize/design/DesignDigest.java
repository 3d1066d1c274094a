package io.teradatamodels.materialize.design;

import static java.util.stream.Collectors.joining;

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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the ledger keeps of a table's configured design, so that a later run can tell that the config has changed. */
public record DesignDigest(CompiledNode node) {
    /** As many as the ledger has room for. */
    private static final int MOST_RULES = 300;

    /** A digest of the whole design, and then one of each CHECK, foreign key and NOT NULL, by which they are later told from a DBA's. */
    public String text() {
        List<ShownTable> written = written();
        Stream<String> rules =
                written.stream().flatMap(table -> RowRule.of(table).stream()).map(RowRule::digest);
        Stream<String> all = Stream.concat(rules, required(written).map(RowRule::digestOfRequired))
                .distinct();
        return Stream.concat(Stream.of(whole()), all.limit(MOST_RULES)).collect(joining(" "));
    }

    /** Whether a rule came from the config that a table was made with. */
    public static boolean gave(Optional<LedgerEntry> entry, RowRule rule) {
        return entry.filter(found -> List.of(found.design().split(" ")).contains(rule.digest()))
                .isPresent();
    }

    private Stream<Name> required(List<ShownTable> written) {
        Stream<Name> constrained = constraints().stream()
                .filter(constraint ->
                        List.of("not_null", "unique", "primary_key").contains(constraint.type()))
                .flatMap(constraint -> constraint.columns().stream());
        return Stream.concat(constrained, written.stream().flatMap(table -> table.required().stream()));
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
        Stream<List<Name>> constrained = constraints().stream()
                .filter(constraint -> List.of("unique", "primary_key").contains(constraint.type()))
                .map(Contract.Constraint::columns);
        Stream<List<Name>> inSql = written().stream().flatMap(table -> table.uniqueKeys().stream());
        return Stream.of(indexes(IndexClause.Index.Kind.SECONDARY), constrained, inSql)
                .flatMap(keys -> keys)
                .toList();
    }

    /** Whether the table that is there has another design than the config asks for. */
    public boolean differs(Optional<LedgerEntry> entry, Supplier<Placement> placement) {
        Optional<String> recorded = entry.map(LedgerEntry::design).filter(digest -> !digest.isEmpty());
        if (recorded.isPresent()) {
            return !recorded.get().startsWith(whole());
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
