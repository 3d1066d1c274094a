package io.teradatamodels.compile.check;

import io.teradatamodels.compile.render.MigrationRenderer;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks the syntax of the migrations, and follows the columns of the tables that they create. Names are not checked, since each
 * migration was written for the tables as they were in its day.
 */
public final class MigrationCheck {
    private final Map<RelationName, List<Catalog.Column>> tables = new HashMap<>();

    public MigrationCheck(MigrationRenderer migrations, int count, Problems problems) {
        List<MigrationScript> scripts = migrations.foreseen(problems);
        for (MigrationScript script : scripts) {
            script.syntax().forEach(problems::add);

            script.requests().forEach(request -> request.statements().forEach(statement -> follow(statement, request)));
        }
        if (scripts.size() < count) {
            // One that asks the target may do anything to any of them.
            tables.clear();
        }
    }

    /** Describes each table as the last migration leaves it. Someone else may have changed it since, so nothing of that is sure. */
    public void describeTo(KnownRelations known) {
        tables.forEach((name, columns) -> known.describe(
                name,
                new KnownRelations.Description(
                        new Catalog.Table(name, List.copyOf(columns), true),
                        new Catalog.Table(name, List.of(), false))));
    }

    private void follow(Statement statement, MigrationRequest request) {
        if (statement instanceof Definition.CreateTable create && isPlain(create)) {
            List<Catalog.Column> columns = new ArrayList<>();
            create.elements().forEach(element -> add(element, columns));
            tables.put(request.resolve(create.name()), columns);
        } else if (statement instanceof Definition.Drop drop) {
            tables.remove(request.resolve(drop.name()));
        } else if (statement instanceof Definition.Rename rename) {
            Optional.ofNullable(tables.remove(request.resolve(rename.from())))
                    .ifPresent(columns -> tables.put(request.resolve(rename.to()), columns));
        } else if (statement instanceof Definition.AlterTable alter) {
            Optional.ofNullable(tables.get(request.resolve(alter.name())))
                    .ifPresent(columns -> alter.alterations().forEach(alteration -> alter(alteration, columns)));
        }
    }

    private static boolean isPlain(Definition.CreateTable create) {
        return create.lifetime() == Definition.CreateTable.Lifetime.PERMANENT
                && create.source().isEmpty()
                && create.findAll(TableElement.DerivedPeriod.class).isEmpty()
                && create.findAll(TableElement.Column.class).stream()
                        .noneMatch(column -> column.type().orElse(null) instanceof SqlType.Period);
    }

    private static void alter(Definition.Alteration alteration, List<Catalog.Column> columns) {
        if (alteration instanceof Definition.Add add) {
            add(add.element(), columns);
        } else if (alteration instanceof Definition.DropColumn drop) {
            columns.removeIf(column -> column.name().equals(drop.column().name()));
        } else if (alteration instanceof Definition.RenameColumn rename) {
            columns.replaceAll(column -> column.name().equals(rename.from().name())
                    ? new Catalog.Column(rename.to().name(), column.type())
                    : column);
        }
    }

    /** Adds a column, or gives one that is there its new type. */
    private static void add(TableElement element, List<Catalog.Column> columns) {
        if (element instanceof TableElement.Column declared && declared.type().isPresent()) {
            Catalog.Column added =
                    new Catalog.Column(declared.name().name(), declared.type().get());
            columns.replaceAll(column -> column.name().equals(added.name()) ? added : column);
            if (!columns.contains(added)) {
                columns.add(added);
            }
        }
    }
}
