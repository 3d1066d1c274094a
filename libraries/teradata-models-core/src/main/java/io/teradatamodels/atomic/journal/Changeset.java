package io.teradatamodels.atomic.journal;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that an atomic run changes, with what it takes to undo it. It is stored in the journal under the names of its members, so none of
 * those may change. Each list has parents before their children.
 *
 * @param obsolete the tables that only the replaced relations read, which are dropped with those
 */
public record Changeset(
        List<Exchange> exchanges,
        List<Rows> refills,
        List<Redefinition> redefinitions,
        List<Grants> grants,
        List<Entry> entries,
        List<RelationName> obsolete) {
    /**
     * The renames that put one object in another's place.
     *
     * @param next what takes the name, if anything does
     * @param previous the name that the object which is there gets, if there is one
     * @param before the {@link TableSignature} that the replaced table must still have, if its rows were copied
     * @param after that of the new table, if a rollback may need it
     */
    public record Exchange(
            RelationName relation,
            @Nullable RelationName next,
            @Nullable RelationName previous,
            @Nullable String before,
            @Nullable String after) {}

    /**
     * A table that stays where it is, and takes the rows of another.
     *
     * @param previous a copy of its rows, if one is kept
     * @param key the columns that foreign keys refer to
     */
    public record Rows(
            RelationName relation,
            RelationName next,
            @Nullable RelationName previous,
            List<Name> columns,
            List<Name> key,
            @Nullable String before,
            @Nullable String after) {}

    /** The statement that makes a view or a routine, or replaces one of its kind. */
    public record Source(ObjectKind kind, String sql) {}

    /**
     * A view or a routine that gets another text.
     *
     * @param isNew whether nothing takes the name back in a rollback, so that it is dropped
     */
    public record Redefinition(
            RelationName relation,
            TransactionMode mode,
            @Nullable Source before,
            @Nullable Source after,
            boolean isNew) {}

    /** The grantees of some privileges on an object that stays where it is. */
    public record Grants(RelationName relation, Map<String, List<Name>> before, Map<String, List<Name>> after) {}

    /** What the ledger says of one relation. */
    public record Entry(
            RelationName relation,
            String project,
            @Nullable LedgerEntry before,
            @Nullable LedgerEntry after) {}

    /** One that can be added to. */
    public static Changeset empty() {
        return new Changeset(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }

    public void addAll(Changeset other) {
        exchanges.addAll(other.exchanges);
        refills.addAll(other.refills);
        redefinitions.addAll(other.redefinitions);
        grants.addAll(other.grants);
        entries.addAll(other.entries);
        obsolete.addAll(other.obsolete);
    }

    /** Every name that readers know. */
    public Set<RelationName> relations() {
        return Stream.of(
                        exchanges.stream().map(Exchange::relation),
                        refills.stream().map(Rows::relation),
                        redefinitions.stream().map(Redefinition::relation))
                .flatMap(Function.identity())
                .collect(toCollection(LinkedHashSet::new));
    }

    /** The new name of each table that is renamed, by its old one. The exchange that vacates a name stands just before that of the new name. */
    public Map<RelationName, RelationName> renamed() {
        Map<RelationName, RelationName> renamed = new HashMap<>();
        for (int i = 0; i + 1 < exchanges.size(); i++) {
            if (exchanges.get(i).next() == null) {
                renamed.put(exchanges.get(i).relation(), exchanges.get(i + 1).relation());
            }
        }
        return renamed;
    }

    /** For each table that is kept for a rollback, by its name since the run, the name that it is kept under. */
    public Map<RelationName, RelationName> kept() {
        Map<RelationName, RelationName> kept = new HashMap<>();
        Map<RelationName, RelationName> renamed = renamed();
        for (Exchange exchange : exchanges) {
            if (exchange.previous() != null) {
                kept.put(renamed.getOrDefault(exchange.relation(), exchange.relation()), exchange.previous());
            }
        }
        refills.forEach(
                rows -> Optional.ofNullable(rows.previous()).ifPresent(table -> kept.put(rows.relation(), table)));
        return kept;
    }

    public boolean isEmpty() {
        return relations().isEmpty();
    }
}
