package io.teradatamodels.migrate.batch.node;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A hand-written CREATE TABLE, as a node's config and contract. */
public record TableDefinition(ScriptStep step, Definition.CreateTable create, TransactionMode mode) {
    /** The definition in a step, if it is a CREATE TABLE that a contract can express in full. */
    static Optional<TableDefinition> of(ScriptStep step, TransactionMode mode) {
        return step.as(Definition.CreateTable.class)
                .filter(create -> keepsRows(create) && fitsContract(step, create))
                .map(create -> new TableDefinition(step, create, mode));
    }

    private static boolean keepsRows(Definition.CreateTable create) {
        return create.lifetime() == Definition.CreateTable.Lifetime.PERMANENT
                || (create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE && create.preserveRows());
    }

    private static boolean fitsContract(ScriptStep step, Definition.CreateTable create) {
        boolean hasUnsupportedPart = Stream.of(
                        Constraint.ForeignKey.class,
                        Attribute.Identity.class,
                        Attribute.Temporal.class,
                        TableElement.DerivedPeriod.class)
                .anyMatch(type -> !create.findAll(type).isEmpty());
        return !hasUnsupportedPart
                && create.elements().stream()
                        .noneMatch(element ->
                                element instanceof IndexClause.Index || VariableMarks.has(step.text(element)));
    }

    public List<TableElement.Column> columns() {
        return create.elements().stream()
                .filter(TableElement.Column.class::isInstance)
                .map(TableElement.Column.class::cast)
                .toList();
    }

    public List<Name> names() {
        return columns().stream().map(column -> column.name().name()).toList();
    }

    public boolean isNotNull(Name name) {
        return columns().stream()
                .filter(column -> column.name().name().equals(name))
                .flatMap(column -> column.attributes().stream())
                .anyMatch(attribute -> attribute instanceof Attribute.Nullability rule && !rule.nullable());
    }

    public boolean isSet() {
        return create.duplicates() == Definition.CreateTable.Duplicates.SET
                || (create.duplicates() == Definition.CreateTable.Duplicates.UNSTATED
                        && mode == TransactionMode.TERA
                        && create.indexes().stream().noneMatch(IndexClause.NoPrimaryIndex.class::isInstance));
    }

    public List<List<Name>> uniqueKeys() {
        return Stream.concat(
                        create.findAll(IndexClause.Index.class).stream()
                                .filter(IndexClause.Index::unique)
                                .map(IndexClause.Index::columns),
                        create.findAll(Constraint.Unique.class).stream().map(Constraint.Unique::columns))
                .map(key -> key.stream().map(Identifier::name).toList())
                .toList();
    }

    /** Gives a node the table's kind, options and indexes. */
    public void design(PlannedNode node) {
        node.config.put("table_kind", isSet() ? "SET" : "MULTISET");
        String options = create.options().stream()
                .filter(option ->
                        !option.words().equals("LOG") && !option.words().equals("NO LOG"))
                .map(step::text)
                .collect(joining(", "));
        if (!options.isEmpty()) {
            node.config.put("table_option", StringUtils.normalizeSpace(options));
        }
        if (!create.indexes().isEmpty()) {
            node.config.put("index", create.indexes().stream().map(step::text).collect(joining("\n")));
        } else if (uniqueKeys().isEmpty() && !columns().isEmpty()) {
            node.config.put(
                    "index", "PRIMARY INDEX (" + step.text(columns().get(0).name()) + ")");
        }
    }

    /** Gives a node the table's columns and constraints, and the tests that they suggest. */
    public void contract(PlannedNode node) {
        if (create.source().isEmpty()) {
            node.config.put("contract", YamlText.map("enforced", true, "convert", true));
            for (TableElement.Column column : columns()) {
                Name name = column.name().name();
                column.type().ifPresent(type -> node.column(name).put("data_type", type.sql()));
                if (isNotNull(name)) {
                    node.addToColumn(name, "constraints", Map.of("type", "not_null"));
                    node.addToColumn(name, "data_tests", "not_null");
                }
                String others = column.attributes().stream()
                        .filter(attribute -> !(attribute instanceof Attribute.Nullability))
                        .map(step::text)
                        .collect(joining(" "));
                if (!others.isEmpty()) {
                    node.addToColumn(name, "constraints", custom(others));
                }
            }
            create.elements().stream()
                    .filter(Constraint.class::isInstance)
                    .forEach(constraint -> node.properties
                            .computeIfAbsent("constraints", absent -> new ArrayList<>())
                            .add(custom(step.text(constraint))));
        }
        uniqueKeys().forEach(key -> node.suggestUnique(key, true));
    }

    private static Map<String, Object> custom(String expression) {
        return YamlText.map("type", "custom", "expression", expression);
    }
}
