package io.teradatamodels.engine.migration;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** DDL cannot commit with its record. When its answer is lost, this tells from the dictionary whether it took effect. */
record DefinitionWitness(MigrationRequest request, DataDictionary dictionary, Session session) {
    enum Verdict {
        RAN,
        NOT_RUN,
        UNSURE
    }

    /** A digest of the definitions that the request changes. It is empty where they cannot be read, or would not show the change. */
    String digest() {
        List<RelationName> objects = Stream.concat(request.changed().stream(), request.created().stream())
                .toList();
        if (objects.isEmpty()
                || request.isOpaque()
                || !request.statements().stream().allMatch(DefinitionWitness::showsInADefinition)) {
            return "";
        }
        StringBuilder definitions = new StringBuilder();
        for (RelationName object : objects) {
            Optional<String> definition = definition(object);
            if (definition.isEmpty()) {
                return "";
            }
            definitions.append(definition.get()).append('\n');
        }
        return Checksums.of(definitions.toString());
    }

    private static boolean showsInADefinition(Statement statement) {
        return statement instanceof Definition.CreateTable
                || statement instanceof Definition.CreateView
                || statement instanceof Definition.Routine
                || statement instanceof Definition.AlterTable
                || statement instanceof Definition.Rename
                || statement instanceof Definition.CreateIndex
                || statement instanceof Definition.DropIndex
                || (statement instanceof Definition.Drop drop
                        && !drop.temporary()
                        && drop.kind() != Definition.ObjectKind.ROLE
                        && drop.kind() != Definition.ObjectKind.PROFILE);
    }

    private Optional<String> definition(RelationName object) {
        if (object.name().text().isEmpty()) {
            return Optional.empty();
        }
        dictionary.refresh(session, object, object.name().text());
        Optional<ObjectKind> kind = dictionary.kind(session, object);
        if (kind.equals(Optional.of(ObjectKind.TABLE))) {
            return dictionary.source(session, ObjectKind.TABLE, object);
        }
        return Optional.of(kind.map(ObjectKind::name).orElse("missing"));
    }

    /** The request that a step records, unless the script now reads otherwise there. */
    static Optional<MigrationRequest> requestOf(MigrationStep step, MigrationScript script) {
        return script.requests().stream()
                .skip(step.request() - 1L)
                .findFirst()
                .filter(request -> MigrationHistory.checksum(request).equals(step.checksum()));
    }

    static Verdict verdict(MigrationStep sent, MigrationScript script, DataDictionary dictionary, Session session) {
        return requestOf(sent, script)
                .map(request -> new DefinitionWitness(request, dictionary, session)
                        .verdict(sent.effect().before()))
                .orElse(Verdict.UNSURE);
    }

    /** {@code before} is the digest from just before the request was sent. */
    private Verdict verdict(String before) {
        String now = digest();
        if (before.isEmpty() || now.isEmpty()) {
            return Verdict.UNSURE;
        }
        if (now.equals(before)) {
            return Verdict.NOT_RUN;
        }
        // Someone else may have changed the table, so the request's own change must show too.
        return request.statements().stream().allMatch(this::shows) ? Verdict.RAN : Verdict.UNSURE;
    }

    private boolean shows(Statement statement) {
        if (statement instanceof Definition.AlterTable alter) {
            List<TableColumn> columns = dictionary.columns(session, request.resolve(alter.name()));
            return !alter.alterations().isEmpty()
                    && alter.alterations().stream().allMatch(alteration -> shows(alteration, columns));
        }
        if (statement instanceof Definition.CreateIndex || statement instanceof Definition.DropIndex) {
            return false;
        }
        return request.created().stream().allMatch(this::exists)
                && request.changed().stream().noneMatch(this::exists);
    }

    private static boolean shows(Definition.Alteration alteration, List<TableColumn> columns) {
        List<Name> names = TableColumn.names(columns);
        if (alteration instanceof Definition.Add add && add.element() instanceof TableElement.Column added) {
            return TableColumn.find(columns, added.name().name())
                    .filter(column -> added.type()
                            .map(SqlType::brief)
                            .equals(Optional.of(column.type().brief())))
                    .isPresent();
        }
        if (alteration instanceof Definition.RenameColumn rename) {
            return names.contains(rename.to().name())
                    && !names.contains(rename.from().name());
        }
        return alteration instanceof Definition.DropColumn drop
                && !names.contains(drop.column().name());
    }

    private boolean exists(RelationName object) {
        return dictionary.kind(session, object).isPresent();
    }
}
