package io.teradatamodels.materialize.design;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ShownTable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The indexes and constraints that come from the project, and so follow it: those of the config, now or when the table was made,
 * and those that a post-hook is about to add. Any other is a DBA's.
 */
public final class OwnDesign {
    private final Set<String> digests = new HashSet<>();
    private final Set<Name> hookedNames = new HashSet<>();
    private final Set<Set<Name>> indexes = new HashSet<>();

    /** {@code hooked} are the statements by which post-hooks alter or index the table. */
    public OwnDesign(CompiledNode node, Optional<LedgerEntry> entry, List<String> hooked) {
        // An index that the config gives only now may not be unique, as a DBA's on the same columns is.
        note(new DesignDigest(node).text(), List.of());
        entry.ifPresent(earlier -> note(earlier.design(), earlier.indexes()));
        hooked.forEach(this::noteHook);
    }

    /** A server may respell a condition, so a hook's rule is also known by its name. */
    public boolean has(RowRule rule) {
        return digests.contains(rule.digest())
                || rule.constraint()
                        .name()
                        .map(Identifier::name)
                        .filter(hookedNames::contains)
                        .isPresent();
    }

    public boolean requires(Name column) {
        return digests.contains(RowRule.digestOfRequired(column));
    }

    public boolean hasIndex(List<Name> columns) {
        return indexes.contains(Set.copyOf(columns));
    }

    private void note(String design, List<List<Name>> secondaryIndexes) {
        digests.addAll(List.of(design.split(" ")));
        secondaryIndexes.forEach(columns -> indexes.add(Set.copyOf(columns)));
    }

    private void noteHook(String sql) {
        for (Statement statement : SqlParser.parseRequest(sql)) {
            statement
                    .findAll(IndexClause.Index.class)
                    .forEach(index -> indexes.add(
                            index.columns().stream().map(Identifier::name).collect(toSet())));
            statement
                    .findAll(Definition.Add.class)
                    .forEach(add ->
                            ShownTable.ofElement(add.element().span().of(sql)).ifPresent(this::noteAddition));
        }
    }

    private void noteAddition(ShownTable added) {
        added.required().forEach(column -> digests.add(RowRule.digestOfRequired(column)));
        added.uniqueKeys().forEach(columns -> indexes.add(Set.copyOf(columns)));
        for (RowRule rule : RowRule.of(added)) {
            digests.add(rule.digest());
            rule.constraint().name().ifPresent(name -> hookedNames.add(name.name()));
        }
    }
}
