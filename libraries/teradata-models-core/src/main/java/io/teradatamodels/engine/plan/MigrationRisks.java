package io.teradatamodels.engine.plan;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.engine.plan.PlannedChange.Risk;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads from the statements of the pending migrations what each does to the rows and columns that the target has now. */
final class MigrationRisks {
    private final ExposureReach exposures;
    private final Set<RelationName> filled;

    /** The columns that the target has now, under the names that the statements so far have given them. */
    private final Map<RelationName, Map<Name, SqlType>> stored = new HashMap<>();

    private final List<PlannedChange> found = new ArrayList<>();

    MigrationRisks(Rehearsal rehearsal) {
        this.exposures = new ExposureReach(rehearsal.compilation());
        this.filled = new HashSet<>(rehearsal.filled());
        rehearsal
                .surroundings()
                .migratedColumns()
                .forEach((table, columns) -> stored.put(table, new HashMap<>(columns)));
    }

    /** It is called for each migration in turn, and gives only what is not safe. */
    List<PlannedChange> of(MigrationScript script) {
        found.clear();
        for (MigrationRequest request : script.requests()) {
            Place place = new Place(script.file().name(), request);
            if (request.isOpaque()) {
                add(place, Risk.UNCHECKED, "runs SQL whose effect cannot be read from its text", List.of());
            }
            request.statements().forEach(statement -> follow(statement, place));
        }
        return List.copyOf(found);
    }

    private record Place(String migration, MigrationRequest request) {}

    private void follow(Statement statement, Place place) {
        MigrationRequest request = place.request();
        if (statement instanceof Modification change) {
            changeRows(change, request.resolve(Access.target(change)), place);
        } else if (statement instanceof Definition.AlterTable alter) {
            alter.alterations().forEach(alteration -> alter(alteration, request.resolve(alter.name()), place));
        } else if (statement instanceof Definition.Rename rename) {
            rename(request.resolve(rename.from()), request.resolve(rename.to()), place);
        } else if (statement instanceof Definition.DeleteDatabase delete) {
            add(place, Risk.DESTRUCTIVE, "drops everything in " + delete.name().name(), List.of());
        } else if (statement instanceof Definition.Drop drop) {
            drop(drop, request.resolve(drop.name()), place);
        } else if (statement instanceof Definition.Grant grant && grant.revoke()) {
            add(
                    place,
                    Risk.BREAKING,
                    "revokes a right",
                    grant.object().map(request::resolve).map(exposures::of).orElse(List.of()));
        }
    }

    private void drop(Definition.Drop drop, RelationName object, Place place) {
        if (drop.temporary() || stored.remove(object) == null) {
            return;
        }
        if (filled.remove(object) && drop.kind() == Definition.ObjectKind.TABLE) {
            add(place, Risk.DESTRUCTIVE, "drops " + object + ", which has rows", exposures.of(object));
        } else {
            add(place, Risk.BREAKING, "drops " + object, exposures.of(object));
        }
    }

    private void rename(RelationName from, RelationName to, Place place) {
        Map<Name, SqlType> columns = stored.remove(from);
        if (columns != null) {
            stored.put(to, columns);
            add(place, Risk.BREAKING, "renames " + from + " to " + to.name(), exposures.of(from));
        }
        if (filled.remove(from)) {
            filled.add(to);
        }
    }

    /** To fill a column that a pending migration has added loses nothing. */
    private void changeRows(Modification change, RelationName table, Place place) {
        if (!filled.contains(table)) {
            return;
        }
        if (change instanceof Modification.Delete
                || (change instanceof Modification.Merge merge && merge.matchedDelete())) {
            add(place, Risk.DESTRUCTIVE, "deletes rows of " + table, exposures.of(table));
        }
        change.findAll(Modification.Assignment.class).stream()
                .map(assignment -> assignment.column().name())
                .filter(columns(table)::containsKey)
                .forEach(column -> add(
                        place,
                        Risk.DESTRUCTIVE,
                        "overwrites values of " + table + "." + column,
                        exposures.of(table, column)));
    }

    private void alter(Definition.Alteration alteration, RelationName table, Place place) {
        Map<Name, SqlType> columns = columns(table);
        if (alteration instanceof Definition.DropColumn drop
                && columns.remove(drop.column().name()) != null) {
            Name column = drop.column().name();
            add(
                    place,
                    filled.contains(table) ? Risk.DESTRUCTIVE : Risk.BREAKING,
                    "drops the column " + table + "." + column,
                    exposures.of(table, column));
        } else if (alteration instanceof Definition.RenameColumn rename
                && columns.containsKey(rename.from().name())) {
            Name column = rename.from().name();
            columns.put(rename.to().name(), requireNonNull(columns.remove(column)));
            add(
                    place,
                    Risk.BREAKING,
                    "renames the column " + table + "." + column + " to "
                            + rename.to().name(),
                    exposures.of(table, column));
        } else if (alteration instanceof Definition.Add add && add.element() instanceof TableElement.Column column) {
            addColumn(column, table, place);
        } else if (alteration instanceof Definition.OtherAlteration other
                && filled.contains(table)
                && other.kind().matches("(MODIFY|DROP|TO CURRENT|REVALIDATE).*")) {
            add(
                    place,
                    deletesRows(place) ? Risk.DESTRUCTIVE : Risk.UNCHECKED,
                    "changes the index or the partitions of " + table + ", which has rows",
                    exposures.of(table));
        }
    }

    /** WITH DELETE drops the rows that no partition holds any more. */
    private static boolean deletesRows(Place place) {
        return Lexer.tokenize(place.request().sql()).stream().anyMatch(token -> token.is("DELETE"));
    }

    private void addColumn(TableElement.Column column, RelationName table, Place place) {
        Name name = column.name().name();
        SqlType old = columns(table).get(name);
        if (old != null) {
            column.type()
                    .filter(type -> NodeRisks.differsForReaders(old, type))
                    .ifPresent(type -> add(
                            place,
                            Risk.BREAKING,
                            "changes " + table + "." + name + " from " + old.brief() + " to " + type.brief(),
                            exposures.of(table, name)));
        } else if (filled.contains(table) && isRequiredWithNoDefault(column)) {
            add(
                    place,
                    Risk.BOUND_TO_FAIL,
                    "adds " + name + " as NOT NULL with no default to " + table + ", which has rows",
                    exposures.of(table));
        }
    }

    private static boolean isRequiredWithNoDefault(TableElement.Column column) {
        return column.findAll(Attribute.Nullability.class).stream().anyMatch(stated -> !stated.nullable())
                && column.findAll(Attribute.Default.class).isEmpty();
    }

    private Map<Name, SqlType> columns(RelationName table) {
        return stored.getOrDefault(table, new HashMap<>());
    }

    private void add(Place place, Risk risk, String what, List<String> reached) {
        found.add(new PlannedChange(
                place.migration(), risk, "Line " + place.request().position().line() + " " + what + ".", reached));
    }
}
