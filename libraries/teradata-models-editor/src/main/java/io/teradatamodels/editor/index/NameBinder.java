package io.teradatamodels.editor.index;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.index.NameScope.Common;
import io.teradatamodels.editor.index.NameScope.Range;
import io.teradatamodels.editor.index.NameScope.Shape;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.sql.procedure.BlockDeclaration;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.SortItem;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the column that each name of a request means. The analyzer's plan has values and no places, and forgets which name a column
 * took from which, so this walks the syntax tree by the same rules of scope.
 */
final class NameBinder {
    private final Function<Identifier, Mention> mentions;
    private final Function<ObjectName, Optional<CompiledNode>> relations;
    private final List<BoundSql.ColumnUse> columns = new ArrayList<>();
    private final List<BoundSql.TableUse> tables = new ArrayList<>();
    private int selected;

    NameBinder(Function<Identifier, Mention> mentions, Function<ObjectName, Optional<CompiledNode>> relations) {
        this.mentions = mentions;
        this.relations = relations;
    }

    BoundSql bind(List<? extends Node> trees) {
        List<Field> outputs = List.of();
        Set<Place> names = new HashSet<>();
        List<String> literals = new ArrayList<>();
        for (Node tree : trees) {
            Node statement = tree instanceof Statement.Locking locking
                    ? locking.statement().orElse(locking)
                    : tree;
            if (statement instanceof Query query) {
                outputs = query(query, new NameScope(null)).fields();
            } else {
                walk(statement, new NameScope(null));
            }
            tree.findAll(Identifier.class)
                    .forEach(name -> mentions.apply(name).place().ifPresent(names::add));
            tree.findAll(Expression.StringLiteral.class).forEach(literal -> literals.add(literal.value()));
        }
        return new BoundSql(columns, tables, outputs, names, literals);
    }

    private void walk(Node node, NameScope scope) {
        if (node instanceof Query query) {
            query(query, scope);
        } else if (node instanceof Expression.ColumnReference reference) {
            read(reference, scope);
        } else if (node instanceof Modification change) {
            modify(change, new NameScope(scope));
        } else if (node instanceof ObjectName name) {
            range(name, Optional.empty(), scope);
        } else if (node instanceof Definition.CreateTable table) {
            // Its other names are those of its own columns.
            table.source().ifPresent(source -> walk(source, scope));
        } else if (node instanceof Identifier name) {
            use(name, Optional.empty(), true);
        } else if (!namesNoColumn(node)) {
            node.children().forEach(child -> walk(child, scope));
        }
    }

    private static boolean namesNoColumn(Node node) {
        return node instanceof Expression.NamedParameter
                || node instanceof Definition.ProcedureParameter
                || node instanceof TableElement.Column
                || node instanceof BlockDeclaration.Variables
                || node instanceof Attribute.Named;
    }

    private Shape query(Query query, NameScope outer) {
        return query(query, outer, first -> {});
    }

    /** {@code seed} hears the columns of the first branch, which a recursive query's later branches read. */
    private Shape query(Query query, NameScope outer, Consumer<Shape> seed) {
        NameScope scope = new NameScope(outer);
        query.with()
                .ifPresent(with -> with.tables()
                        .forEach(table -> scope.commons.put(table.name().name(), new Common(table, scope))));
        scope.commons.values().forEach(this::shape);
        return body(query.body(), query.orderBy(), scope, seed);
    }

    private Shape shape(Common common) {
        if (!common.started) {
            common.started = true;
            query(common.table.query(), common.scope, first -> common.shape = named(first, common.table.columns()));
        }
        return common.shape;
    }

    private Shape body(Query.Body body, List<SortItem> order, NameScope outer, Consumer<Shape> seed) {
        NameScope scope = new NameScope(outer);
        Shape shape;
        if (body instanceof Query.SetOperation operation) {
            shape = body(operation.first(), List.of(), outer, seed);
            operation.rest().forEach(branch -> body(branch.body(), List.of(), outer, later -> {}));
        } else if (body instanceof Query.Parenthesized inner) {
            shape = query(inner.query(), outer, seed);
        } else {
            shape = select((Select) body, scope);
            seed.accept(shape);
        }
        for (SortItem item : order) {
            Optional<Identifier> bare = Optional.of(item.key())
                    .filter(key -> key.children().size() == 1)
                    .flatMap(NameBinder::columnName);
            Optional<Field> output = bare.flatMap(name -> shape.field(name.name()));
            if (output.isPresent()) {
                use(bare.get(), output, false);
            } else {
                walk(item, scope);
            }
        }
        return shape;
    }

    private Shape select(Select select, NameScope scope) {
        select.from().forEach(table -> from(table, scope));
        List<Field> fields = new ArrayList<>();
        List<Shape> incomplete = new ArrayList<>();
        for (Select.Item item : select.items()) {
            if (item instanceof Select.Column column) {
                output(column, scope).ifPresent(fields::add);
            } else {
                for (Range range : starred((Select.AllColumns) item, scope)) {
                    fields.addAll(range.shape().fields());
                    if (!range.shape().complete()) {
                        incomplete.add(range.shape());
                    }
                }
            }
        }
        for (Node part : select.children()) {
            if (part instanceof Select.Column column) {
                walk(column.expression(), scope);
            } else if (!(part instanceof TableReference) && !(part instanceof Select.Item)) {
                walk(part, scope);
            }
        }
        return new Shape(
                fields,
                incomplete.isEmpty(),
                incomplete.size() == 1 ? incomplete.get(0).open() : Optional.empty());
    }

    private List<Range> starred(Select.AllColumns star, NameScope scope) {
        if (star.qualifier().isEmpty()) {
            return scope.ranges;
        }
        Identifier table = star.qualifier().get(star.qualifier().size() - 1);
        Optional<Range> range = scope.range(table.name());
        range.ifPresent(found -> qualify(table, found));
        return List.of(range.orElse(new Range(table.name(), Shape.UNKNOWN, Optional.empty(), true)));
    }

    private Optional<Field> output(Select.Column column, NameScope scope) {
        Optional<Field> copied = column.expression() instanceof Expression.ColumnReference reference
                ? resolve(reference.parts(), scope)
                : Optional.empty();
        Optional<Identifier> alias = column.alias().or(() -> namedByAttribute(column.expression()));
        if (alias.isPresent()) {
            Field field = define(alias.get(), copied);
            scope.aliases.put(field.name(), field);
            return Optional.of(field);
        }
        int number = selected++;
        return columnName(column.expression())
                .map(name -> new Field.Selected(number, mentions.apply(name), false, copied));
    }

    private static Optional<Identifier> namedByAttribute(Expression expression) {
        return expression.children().stream()
                .filter(Attribute.Named.class::isInstance)
                .map(attribute -> ((Attribute.Named) attribute).name())
                .findFirst();
    }

    private static Optional<Identifier> columnName(Expression expression) {
        return expression instanceof Expression.ColumnReference reference
                ? Optional.of(reference.last())
                : Optional.empty();
    }

    private Field define(Identifier alias, Optional<Field> copied) {
        Field.Selected field = new Field.Selected(selected++, mentions.apply(alias), true, copied);
        columns.add(new BoundSql.ColumnUse(field.site(), Optional.of(field), true, false));
        return field;
    }

    /** A query's columns under the names of a list, if there is one. */
    private Shape named(Shape shape, List<Identifier> names) {
        return names.isEmpty()
                ? shape
                : new Shape(
                        names.stream()
                                .map(name -> define(name, Optional.empty()))
                                .toList(),
                        true);
    }

    private void from(TableReference reference, NameScope scope) {
        if (reference instanceof TableReference.Table table) {
            Range range = range(table.name(), table.alias().map(TableReference.Alias::name), scope);
            scope.ranges.add(new Range(
                    range.name(),
                    named(
                            range.shape(),
                            table.alias().map(TableReference.Alias::columns).orElse(List.of())),
                    range.node(),
                    range.aliased()));
            table.temporal().forEach(qualifier -> walk(qualifier, scope));
        } else if (reference instanceof TableReference.Derived derived) {
            Shape shape = named(query(derived.query(), scope), derived.alias().columns());
            scope.ranges.add(new Range(derived.alias().name().name(), shape, Optional.empty(), true));
        } else if (reference instanceof TableReference.Join join) {
            from(join.left(), scope);
            from(join.right(), scope);
            join.condition().ifPresent(condition -> walk(condition, scope));
        } else {
            reshaped(reference, scope);
        }
    }

    /** A pivot or a table function reads its own inputs, and gives columns that we do not follow. */
    private void reshaped(TableReference reference, NameScope scope) {
        NameScope inputs = new NameScope(scope);
        Name name = new Name("");
        for (Node part : reference.children()) {
            if (part instanceof TableReference source) {
                from(source, inputs);
            } else if (part instanceof TableReference.Alias alias) {
                name = alias.name().name();
            } else {
                walk(part, inputs);
            }
        }
        scope.ranges.add(new Range(name, Shape.UNKNOWN, Optional.empty(), true));
    }

    private Range range(ObjectName table, Optional<Identifier> alias, NameScope scope) {
        Name visible = alias.orElse(table.name()).name();
        Optional<Common> common = scope.common(table.name().name())
                .filter(found -> table.database().isEmpty());
        if (common.isPresent()) {
            return new Range(visible, shape(common.get()), Optional.empty(), true);
        }
        Optional<CompiledNode> node = relations.apply(table);
        node.ifPresent(found ->
                tables.add(new BoundSql.TableUse(mentions.apply(table.name()), found.index(), alias.isPresent())));
        return new Range(
                visible,
                node.map(NameBinder::stored).orElse(Shape.UNKNOWN),
                node.map(CompiledNode::index),
                alias.isPresent());
    }

    private static Shape stored(CompiledNode node) {
        return new Shape(
                node.columns().columns().stream()
                        .<Field>map(column -> new Field.Stored(node.index(), column.name()))
                        .toList(),
                node.columns().complete(),
                Optional.of(node.index()).filter(index -> !node.columns().complete()));
    }

    private void modify(Modification change, NameScope scope) {
        List<Node> parts = change.children();
        parts.stream().filter(TableReference.class::isInstance).forEach(table -> from((TableReference) table, scope));
        boolean inserts = change instanceof Modification.InsertValues || change instanceof Modification.InsertSelect;
        Optional<Identifier> alias = parts.stream()
                .filter(part -> !inserts && part instanceof Identifier)
                .map(Identifier.class::cast)
                .findFirst();
        Optional<Range> listed = scope.range(change.target().name().name()).filter(found -> alias.isEmpty());
        Range target = listed.orElseGet(() -> range(change.target(), alias, scope));
        if (!inserts && listed.isEmpty()) {
            scope.ranges.add(target);
        }
        parts.stream()
                .filter(part -> !(part instanceof TableReference)
                        && !(part instanceof ObjectName)
                        && alias.filter(part::equals).isEmpty())
                .forEach(part -> write(part, target, scope));
    }

    /** A name that stands alone in a change is a column of its target. */
    private void write(Node part, Range target, NameScope scope) {
        if (part instanceof Identifier column) {
            use(column, target.field(column.name()), false);
        } else if (part instanceof Modification.Assignment || part instanceof Modification.MergeInsert) {
            part.children().forEach(inner -> write(inner, target, scope));
        } else {
            walk(part, scope);
        }
    }

    private void read(Expression.ColumnReference reference, NameScope scope) {
        List<Identifier> parts = reference.parts();
        int column = columnPart(parts, scope);
        if (column > 0) {
            Range range = scope.range(parts.get(column - 1).name()).orElseThrow();
            qualify(parts.get(column - 1), range);
            use(
                    parts.get(column),
                    range.field(parts.get(column).name()),
                    !range.shape().complete());
            return;
        }
        Optional<Field> field = scope.field(parts.get(0).name());
        if (field.isPresent() || parts.size() == 1) {
            use(parts.get(0), field, scope.hasUnknownColumns());
        } else {
            // It is of a table that no FROM lists, or of a cursor's row.
            use(parts.get(parts.size() - 1), Optional.empty(), true);
        }
    }

    private static Optional<Field> resolve(List<Identifier> parts, NameScope scope) {
        int column = columnPart(parts, scope);
        if (column != parts.size() - 1) {
            return Optional.empty();
        }
        Name name = parts.get(column).name();
        return column == 0
                ? scope.field(name)
                : scope.range(parts.get(column - 1).name()).flatMap(range -> range.field(name));
    }

    /** Which part of a dotted name is the column. Those before it name a table, and those after it are a JSON path. */
    private static int columnPart(List<Identifier> parts, NameScope scope) {
        return IntStream.range(1, Math.min(3, parts.size()))
                .filter(part -> scope.range(parts.get(part - 1).name()).isPresent())
                .findFirst()
                .orElse(0);
    }

    private void qualify(Identifier qualifier, Range range) {
        range.node()
                .filter(node -> !range.aliased())
                .ifPresent(node -> tables.add(new BoundSql.TableUse(mentions.apply(qualifier), node, false)));
    }

    private void use(Identifier name, Optional<Field> field, boolean mayBeHidden) {
        columns.add(new BoundSql.ColumnUse(mentions.apply(name), field, false, field.isEmpty() && mayBeHidden));
    }
}
