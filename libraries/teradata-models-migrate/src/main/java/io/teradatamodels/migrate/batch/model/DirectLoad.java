package io.teradatamodels.migrate.batch.model;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.node.TableDefinition;
import io.teradatamodels.migrate.batch.step.CannotSplitException;
import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plans a load straight into its table, for a request that ran for each row of a file and gave each field unchanged to
 * one column.
 *
 * @param definition the table's DDL, if a script has it
 */
record DirectLoad(
        PlannedNode node, ScriptAction.Feed feed, Optional<TableDefinition> definition, ScriptFindings findings) {
    /** The field that gives a column its value, and the type and the format in which it is read. */
    private record Source(Name field, Optional<SqlType> type, Optional<String> format) {}

    /**
     * What a request does with the fields of a row.
     *
     * @param columns each column that it writes or searches by, with its source. That is absent if the value is
     *     computed.
     * @param key the columns by which it finds a row
     */
    private record Mapping(Map<Name, Optional<Source>> columns, List<Name> key) {}

    /**
     * Fills in the load, if it can do what the steps did.
     *
     * @param rebuilt whether the script empties the table first
     */
    boolean plan(List<ScriptStep> steps, boolean rebuilt) {
        List<Modification> changes = steps.stream()
                .flatMap(step -> step.statement.stream())
                .flatMap(statement -> statement.findAll(Modification.class).stream())
                .toList();
        Optional<String> action = action(changes, rebuilt);
        if (action.isEmpty()) {
            return false;
        }
        Optional<Mapping> mapping = commonMapping(changes);
        Optional<List<Name>> columns = mapping.flatMap(this::columnsInOrderOfFields);
        // An upsert needs the names of its columns.
        if (columns.isEmpty() || (changes.size() > 1 && isByPosition(changes.get(1)))) {
            return false;
        }
        if (isByPosition(changes.get(0))
                && !List.copyOf(mapping.orElseThrow().columns().keySet()).equals(columns.get())) {
            return false;
        }
        if (node.script.whole().isPresent()) {
            requireValuesFit(columns.get());
        }
        LoadConfig.apply(node, feed, action.get(), findings);
        matchColumns(changes.get(0));
        configureKey(mapping.orElseThrow().key());
        if (rebuilt && "stream".equals(node.config.get("operator"))) {
            node.removeConfig("operator", "batch_rows", "rows_per_second");
        }
        if (LoadConfig.dropsDuplicates(feed)
                && definition
                        .filter(table -> table.isSet() || !table.uniqueKeys().isEmpty())
                        .isEmpty()) {
            LoadConfig.dropDuplicates(node);
        }
        configureColumns(columns.get(), mapping.orElseThrow());
        definition.ifPresentOrElse(this::configureTable, () -> node.config.put("managed", false));
        return true;
    }

    /** BTEQ cuts long text and rounds decimals, where a load rejects the row. */
    private void requireValuesFit(List<Name> columns) {
        for (TableElement.Column column :
                definition.map(TableDefinition::columns).orElse(List.of())) {
            int place = columns.indexOf(column.name().name());
            Optional<SqlType> field =
                    place < 0 ? Optional.empty() : fields().get(place).type();
            if (field.orElse(null) instanceof SqlType.Text given
                    && column.type()
                            .filter(type -> type instanceof SqlType.Decimal
                                    || (type instanceof SqlType.Text text && text.length() < given.length()))
                            .isPresent()) {
                throw new CannotSplitException("its .IMPORT may cut or round values of "
                        + column.name().name() + ", which a load would reject");
            }
        }
    }

    private static Optional<String> action(List<Modification> changes, boolean rebuilt) {
        List<Class<?>> kinds =
                changes.stream().<Class<?>>map(Modification::getClass).toList();
        if (kinds.equals(List.of(Modification.InsertValues.class))) {
            return Optional.of(rebuilt ? "replace" : "insert");
        }
        if (rebuilt) {
            return Optional.empty();
        }
        Map<List<Class<?>>, String> actions = Map.of(
                List.of(Modification.Update.class),
                "update",
                List.of(Modification.Update.class, Modification.InsertValues.class),
                "upsert",
                List.of(Modification.Delete.class),
                "delete");
        return Optional.ofNullable(actions.get(kinds));
    }

    private List<Name> tableColumns() {
        return definition.map(TableDefinition::names).orElse(List.of());
    }

    /** A job that lists no fields takes them from its table. */
    private List<ScriptAction.Field> fields() {
        if (!feed.fields().isEmpty()) {
            return feed.fields();
        }
        return tableColumns().stream()
                .map(name -> new ScriptAction.Field(name, Optional.empty(), Map.of()))
                .toList();
    }

    /** Whether only the file's header can tell the names of its fields. */
    private boolean takesNamesFromHeader() {
        return fields().isEmpty() && Integer.valueOf(1).equals(feed.settings().get("skip_rows"));
    }

    /** The UPDATE and the INSERT of an upsert must give each column the same field. */
    private Optional<Mapping> commonMapping(List<Modification> changes) {
        Modification first = changes.get(0);
        Optional<Mapping> mapping =
                first instanceof Modification.InsertValues insert ? Optional.of(ofInsert(insert)) : ofSearch(first);
        if (changes.size() == 1) {
            return mapping;
        }
        Mapping inserted = ofInsert((Modification.InsertValues) changes.get(1));
        return mapping.filter(updated -> updated.columns().equals(inserted.columns()));
    }

    private Mapping ofInsert(Modification.InsertValues insert) {
        List<Optional<Source>> sources = insert.values().isEmpty()
                ? fields().stream()
                        .map(field -> Optional.of(new Source(field.name(), Optional.empty(), Optional.empty())))
                        .toList()
                : insert.values().stream().map(DirectLoad::source).toList();
        List<Name> names = insert.columns().isEmpty() ? tableColumns() : FillingQuery.names(insert.columns());
        Map<Name, Optional<Source>> columns = new LinkedHashMap<>();
        for (int i = 0; i < sources.size(); i++) {
            Optional<Source> source = sources.get(i);
            // With no list of columns and no DDL, the name of its field stands for a column.
            Name column =
                    i < names.size() ? names.get(i) : source.map(Source::field).orElse(new Name(String.valueOf(i)));
            columns.put(column, source);
        }
        return new Mapping(columns, List.of());
    }

    /** Of an UPDATE or a DELETE. It is absent unless the condition only equates columns with values. */
    private static Optional<Mapping> ofSearch(Modification change) {
        Map<Name, Optional<Source>> columns = new LinkedHashMap<>();
        for (Modification.Assignment assignment : change.findAll(Modification.Assignment.class)) {
            columns.put(assignment.column().name(), source(assignment.value()));
        }
        Optional<Expression> where =
                change instanceof Modification.Update update ? update.where() : ((Modification.Delete) change).where();
        List<Name> key = new ArrayList<>();
        for (Expression term : ParsedSql.terms(where)) {
            if (!(term instanceof Expression.Comparison equal)
                    || equal.comparator() != Expression.Comparator.EQUAL
                    || !(equal.left() instanceof Expression.ColumnReference column)) {
                return Optional.empty();
            }
            key.add(ParsedSql.columnName(column));
            columns.put(ParsedSql.columnName(column), source(equal.right()));
        }
        return key.isEmpty() ? Optional.empty() : Optional.of(new Mapping(columns, key));
    }

    private static Optional<Source> source(Expression value) {
        if (value instanceof Expression.NamedParameter field) {
            return Optional.of(new Source(field.name().name(), Optional.empty(), Optional.empty()));
        }
        if (value instanceof Expression.Cast cast
                && cast.operand() instanceof Expression.NamedParameter field
                && onlyReadsText(cast)) {
            return Optional.of(new Source(field.name().name(), cast.type(), format(cast)));
        }
        return Optional.empty();
    }

    /** Whether a cast does no more than a load does when it reads a field. */
    private static boolean onlyReadsText(Expression.Cast cast) {
        return cast.type()
                .map(type -> type.isTemporal()
                        || (type.isNumeric() && cast.attributes().isEmpty()))
                .orElse(true);
    }

    private static Optional<String> format(Node syntax) {
        return syntax.findAll(Attribute.Format.class).stream()
                .findFirst()
                .map(format -> format.format().toUpperCase(Locale.ROOT));
    }

    /** Absent unless fields and columns match one to one, and in the table's order if that is known. */
    private Optional<List<Name>> columnsInOrderOfFields(Mapping mapping) {
        Map<Name, Name> columnOfField = new HashMap<>();
        mapping.columns()
                .forEach((column, source) -> source.ifPresent(found -> columnOfField.put(found.field(), column)));
        List<Name> columns = fields().stream()
                .flatMap(field -> Stream.ofNullable(columnOfField.get(field.name())))
                .toList();
        boolean oneToOne = columns.size() == fields().size()
                && columns.size() == mapping.columns().size();
        boolean inTablesOrder = tableColumns().isEmpty() || tableColumns().equals(columns);
        return oneToOne && inTablesOrder ? Optional.of(columns) : Optional.empty();
    }

    /** Whether only the table itself can tell which columns an INSERT fills. {@code INSERT t.*} and {@code $INSERT} go by the fields' names, if there are any. */
    private boolean isByPosition(Modification change) {
        return tableColumns().isEmpty()
                && change instanceof Modification.InsertValues insert
                && insert.columns().isEmpty()
                && (!insert.values().isEmpty() || fields().isEmpty());
    }

    private void matchColumns(Modification first) {
        if (isByPosition(first)) {
            node.config.put("by_position", true);
        }
        if (takesNamesFromHeader()) {
            // A local target can then make the table from the file.
            node.removeConfig("header", "skip_rows");
        }
    }

    private void configureKey(List<Name> key) {
        if (key.isEmpty()) {
            node.removeConfig("mark_missing_rows", "mark_extra_rows");
        } else {
            node.config.put("key", key.stream().map(Name::text).toList());
        }
    }

    private void configureColumns(List<Name> names, Mapping mapping) {
        List<ScriptAction.Field> fields = fields();
        for (int i = 0; i < names.size(); i++) {
            Map<String, Object> column = node.column(names.get(i));
            Optional<Source> source = requireNonNull(mapping.columns().get(names.get(i)));
            source.flatMap(Source::format).ifPresent(format -> column.put("format_in", format));
            if (!fields.get(i).settings().containsKey("format_in")) {
                source.flatMap(Source::type)
                        .or(fields.get(i)::type)
                        .filter(type -> !column.containsKey("format_in") || type.isTemporal())
                        .ifPresent(type -> column.put("data_type", LoadConfig.dataType(type)));
            }
            column.putAll(fields.get(i).settings());
        }
    }

    private void configureTable(TableDefinition table) {
        table.design(node);
        table.contract(node);
        node.config.put("contract", Map.of("enforced", true));
        // Where the job gives no format for a date or a time, Teradata reads it in the column's own FORMAT.
        for (TableElement.Column column : table.columns()) {
            if (column.type().filter(SqlType::isTemporal).isPresent()) {
                format(column)
                        .ifPresent(format -> node.column(column.name().name()).putIfAbsent("format_in", format));
            }
        }
    }
}
