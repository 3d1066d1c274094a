package io.teradatamodels.local.definition;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.local.rows.Identities;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.syntax.Definition.CreateTable.Lifetime;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.DictionaryType;
import io.teradatamodels.sql.types.FormatPhrases;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gathers a table's columns and rules from CREATE TABLE or ALTER TABLE, refusing what Teradata refuses. */
final class TableBuilder {
    private static final int MAXIMUM_COLUMNS = 2048;
    private static final int MAXIMUM_LARGE_OBJECTS = 32;
    private static final int MAXIMUM_ROW_BYTES = 1_024_000;

    final List<Column> columns = new ArrayList<>();
    final List<Rule> rules = new ArrayList<>();

    private final Workspace workspace;
    private final String sql;
    private final RelationName name;
    private final String storage;
    private final List<Constraint> constraints = new ArrayList<>();
    private final Set<Constraint> onColumns = new HashSet<>();

    private boolean declaresIdentity;
    private boolean partitionedByColumn;

    TableBuilder(Workspace workspace, String sql, RelationName name, String storage) {
        this.workspace = workspace;
        this.sql = sql;
        this.name = name;
        this.storage = storage;
    }

    /** A column with a type, a format and a title, and nothing else. */
    Column plain(Catalog.Column column) {
        SqlType type = column.type() instanceof SqlType.Text text ? withDefaults(text) : column.type();
        String storageName = "c" + workspace.dictionary().nextNumber();
        boolean takesSessionFormat =
                type == SqlType.Simple.DATE && workspace.settings().hasAnsiDates();
        String format =
                column.format().orElse(takesSessionFormat ? workspace.settings().dateFormat() : null);
        return new Column(
                column.name(),
                storageName,
                type,
                true,
                false,
                format,
                null,
                null,
                column.title().orElse(null),
                null);
    }

    private SqlType withDefaults(SqlType.Text text) {
        SqlType.CharacterSet characterSet =
                text.characterSet() == SqlType.CharacterSet.UNSTATED ? SqlType.CharacterSet.LATIN : text.characterSet();
        SqlType.CaseRule caseRule =
                text.caseRule() == SqlType.CaseRule.UNSTATED ? workspace.mode().caseRule() : text.caseRule();
        return new SqlType.Text(text.kind(), Math.max(1, text.length()), characterSet, caseRule);
    }

    /** A column with its written attributes added. Its constraints wait for {@link #build}. */
    Column with(Column base, SqlType type, List<Attribute> attributes) {
        boolean nullable = base.nullable();
        boolean uppercase = base.uppercase();
        String format = base.format();
        String defaultValue = base.defaultValue();
        StoredTable.Identity identity = base.identity();
        String title = base.title();
        String compress = base.compress();
        for (Attribute attribute : attributes) {
            failIf(
                    type.isLob() && !suitsLob(attribute),
                    ErrorCode.SYNTAX_ERROR,
                    "The large object " + base.name() + " takes no attribute but NULL, NOT NULL, TITLE and FORMAT.");
            if (attribute instanceof Attribute.Nullability nullability) {
                nullable = nullability.nullable();
            } else if (attribute instanceof Attribute.Format phrase) {
                format = phrase.format();
                FormatPhrases.fault(format, type).ifPresent(fault -> failIf(true, ErrorCode.INVALID_FORMAT, fault));
            } else if (attribute instanceof Attribute.Title phrase) {
                title = phrase.title();
            } else if (attribute instanceof Attribute.Compress values) {
                Compression.checkValues(base.name(), values, attributes, sql);
                compress = attribute.span().of(sql);
            } else if (attribute instanceof Attribute.Default given) {
                defaultValue = given.value().map(value -> value.span().of(sql)).orElse(systemDefault(type));
                Workspace.checked(workspace
                        .analyzer()
                        .assignment(SqlParser.parseExpression(defaultValue), new Catalog.Column(base.name(), type)));
            } else if (attribute instanceof Attribute.Identity generated) {
                identity = Identities.of(generated, base.name(), type);
                declaresIdentity = true;
            } else if (attribute instanceof Attribute.Constrained constrained) {
                constraints.add(constrained.constraint());
                onColumns.add(constrained.constraint());
            }
            uppercase |= attribute instanceof Attribute.Uppercase && type instanceof SqlType.Text;
        }
        return new Column(
                base.name(),
                base.storage(),
                type,
                nullable,
                uppercase,
                format,
                defaultValue,
                identity,
                title,
                compress);
    }

    /** The value that WITH DEFAULT stands for. */
    private static String systemDefault(SqlType type) {
        if (type.isNumeric()) {
            return "0";
        }
        if (type == SqlType.Simple.DATE) {
            return "CURRENT_DATE";
        }
        return type.isTemporal() ? "CURRENT_TIMESTAMP(0)" : "' '";
    }

    private static boolean suitsLob(Attribute attribute) {
        return !(attribute instanceof Attribute.Default
                || attribute instanceof Attribute.Compress
                || attribute instanceof Attribute.Uppercase
                || attribute instanceof Attribute.Constrained);
    }

    boolean declaresIdentity() {
        return declaresIdentity;
    }

    void add(TableElement element) {
        if (element instanceof TableElement.Column column) {
            Column base = plain(new Catalog.Column(
                    column.name().name(),
                    column.type()
                            .orElseThrow(() -> new Failure(
                                    ErrorCode.COLUMN_NEEDS_TYPE,
                                    "The user must give a data type for "
                                            + column.name().text() + "."))));
            columns.add(with(base, base.type(), column.attributes()));
            TemporalDesign.period(column).ifPresent(rules::add);
        } else if (element instanceof Constraint constraint) {
            constraints.add(constraint);
        } else if (element instanceof IndexClause.Index index) {
            index(index);
        } else {
            rules.add(TemporalDesign.period((TableElement.DerivedPeriod) element));
        }
    }

    void index(IndexClause clause) {
        if (clause instanceof IndexClause.Index index) {
            if (index.kind() == IndexClause.Index.Kind.PRIMARY_TIME) {
                throw Failure.unsupported("PRIMARY TIME INDEX");
            }
            rules.add(rule(
                    index.kind() == IndexClause.Index.Kind.SECONDARY
                            ? Rule.Kind.SECONDARY_INDEX
                            : Rule.Kind.PRIMARY_INDEX,
                    index.name(),
                    index.unique(),
                    names(index.columns()),
                    ""));
        } else if (clause instanceof IndexClause.Partitioning partitioning) {
            partitionedByColumn |= partitioning.byColumn();
            partitioning
                    .levels()
                    .forEach(level -> rules.add(expression(Rule.Kind.PARTITIONING, Optional.empty(), level)));
        }
    }

    /** With no index clause, the primary key is the primary index, or else the first unique constraint, or else the first column. */
    StoredTable build(Lifetime lifetime, boolean set, boolean preserveRows, boolean needsPrimaryIndex) {
        constraints.stream()
                .sorted(Comparator.comparing(Constraint.ForeignKey.class::isInstance))
                .forEach(constraint -> rules.add(constraint(constraint)));
        if (needsPrimaryIndex && rules.stream().noneMatch(rule -> rule.kind() == Rule.Kind.PRIMARY_INDEX)) {
            Optional<Rule> key = rules.stream()
                    .filter(rule -> rule.kind() == Rule.Kind.PRIMARY_KEY || rule.kind() == Rule.Kind.UNIQUE)
                    .min(Comparator.comparing(Rule::kind));
            rules.add(
                    0,
                    rule(
                            Rule.Kind.PRIMARY_INDEX,
                            Optional.empty(),
                            key.isPresent(),
                            key.map(Rule::columns).orElse(List.of(columns.get(0).name())),
                            ""));
        }
        StoredTable table =
                new StoredTable(storage, lifetime, set, preserveRows, List.copyOf(columns), List.copyOf(rules));
        check(table);
        Compression.checkColumns(table);
        TemporalDesign.check(table);
        if (declaresIdentity) {
            Identities.check(table, partitionedByColumn);
        }
        return table;
    }

    private void check(StoredTable table) {
        Set<Name> seen = new HashSet<>();
        columns.forEach(column -> failIf(
                !seen.add(column.name()),
                ErrorCode.DUPLICATE_COLUMN,
                "Duplication of column " + column.name() + " in creating a table."));
        failIf(columns.size() > MAXIMUM_COLUMNS, ErrorCode.TOO_MANY_COLUMNS, "Table has too many columns.");
        failIf(
                columns.stream().filter(column -> column.type().isLob()).count() > MAXIMUM_LARGE_OBJECTS,
                ErrorCode.TOO_MANY_COLUMNS,
                "A table has at most " + MAXIMUM_LARGE_OBJECTS + " large objects.");
        failIf(
                columns.stream()
                                .filter(column -> !column.type().isLarge())
                                .mapToLong(column ->
                                        DictionaryType.of(column.type()).length())
                                .sum()
                        > MAXIMUM_ROW_BYTES,
                ErrorCode.ROW_TOO_LONG,
                "The maximum possible row length in the table is too large.");
        failIf(
                table.rules(Rule.Kind.PRIMARY_INDEX).size() > 1
                        || table.rules(Rule.Kind.PRIMARY_KEY).size() > 1,
                ErrorCode.SYNTAX_ERROR,
                "A table has at most one primary index and one primary key.");
        failIf(
                table.set() && table.rules(Rule.Kind.PRIMARY_INDEX).isEmpty(),
                ErrorCode.SYNTAX_ERROR,
                "A table with no primary index must be MULTISET.");
        failIf(
                table.lifetime() == Lifetime.VOLATILE
                        && rules.stream().anyMatch(rule -> rule.kind() == Rule.Kind.CHECK || rule.isForeignKey()),
                ErrorCode.SYNTAX_ERROR,
                "A volatile table takes no CHECK or foreign key.");
        for (Rule rule : rules) {
            for (Column column : rule.columns().stream().map(table::require).toList()) {
                failIf(
                        rule.isIndex() && column.type().isLarge(),
                        ErrorCode.INDEX_ON_LARGE_OBJECT,
                        "Cannot create an index on the large object " + column.name() + ".");
                failIf(
                        column.type().isLob() && rule.kind() != Rule.Kind.PARTITIONING,
                        ErrorCode.INDEX_ON_LARGE_OBJECT,
                        "A constraint cannot read the large object " + column.name() + ".");
                failIf(
                        rule.kind() == Rule.Kind.PRIMARY_INDEX && column.type() instanceof SqlType.Period,
                        ErrorCode.TYPE_NOT_COMPARABLE,
                        "The period " + column.name() + " cannot be in a primary index.");
                failIf(
                        (rule.kind() == Rule.Kind.PRIMARY_KEY || rule.kind() == Rule.Kind.UNIQUE) && column.nullable(),
                        ErrorCode.KEY_COLUMN_NULLABLE,
                        "All columns of a UNIQUE or PRIMARY KEY constraint must be NOT NULL, and " + column.name()
                                + " is not.");
            }
            failIf(
                    rule.kind() == Rule.Kind.PRIMARY_INDEX
                            && rule.unique()
                            && !rule.columns().containsAll(table.columns(Rule.Kind.PARTITIONING)),
                    ErrorCode.UNIQUE_INDEX_LACKS_PARTITION_COLUMN,
                    "A unique primary index must hold every partitioning column.");
        }
    }

    private Rule constraint(Constraint constraint) {
        if (constraint instanceof Constraint.Unique unique) {
            return rule(
                    unique.primaryKey() ? Rule.Kind.PRIMARY_KEY : Rule.Kind.UNIQUE,
                    unique.name(),
                    true,
                    names(unique.columns()),
                    "");
        }
        if (constraint instanceof Constraint.Check check) {
            Rule rule = expression(Rule.Kind.CHECK, check.name(), check.condition());
            return onColumns.contains(check)
                            && check.name().isEmpty()
                            && rule.columns().size() == 1
                    ? rule.writtenOnColumn()
                    : rule;
        }
        Constraint.ForeignKey key = (Constraint.ForeignKey) constraint;
        RelationName parentName = workspace.qualify(key.parent());
        StoredTable parent = parentName.equals(name)
                ? new StoredTable(storage, Lifetime.PERMANENT, false, false, columns, rules)
                : workspace
                        .find(parentName)
                        .map(StoredObject::shape)
                        .orElseThrow(() -> new Failure(
                                ErrorCode.NO_SUCH_OBJECT,
                                "Table '" + key.parent().text() + "' does not exist."));
        List<Name> parentColumns =
                key.parentColumns().isEmpty() ? parent.columns(Rule.Kind.PRIMARY_KEY) : names(key.parentColumns());
        parentColumns.forEach(parent::require);
        failIf(
                parentColumns.size() != key.columns().size()
                        || (key.enforced()
                                && parent.rules().stream()
                                        .noneMatch(rule -> rule.unique()
                                                && Set.copyOf(rule.columns()).equals(Set.copyOf(parentColumns)))),
                ErrorCode.INVALID_PARENT_KEY,
                "The parent key of a foreign key must be unique, with as many columns.");
        return new Rule(
                key.enforced() ? Rule.Kind.FOREIGN_KEY : Rule.Kind.UNENFORCED_FOREIGN_KEY,
                label(key.name()),
                false,
                names(key.columns()),
                parent.storage(),
                parentColumns);
    }

    private Rule expression(Rule.Kind kind, Optional<Identifier> label, Expression expression) {
        List<Name> read = expression.findAll(Expression.ColumnReference.class).stream()
                .map(column -> column.last().name())
                .distinct()
                .toList();
        // A range that is written on its column, as in "n INTEGER BETWEEN 0 AND 9", leaves the name out.
        boolean nameless = expression instanceof Expression.Between range
                && range.operand().span().start() < range.span().start();
        return rule(
                kind,
                label,
                false,
                read,
                (nameless ? read.get(0).quoted() + " " : "") + expression.span().of(sql));
    }

    private static Rule rule(
            Rule.Kind kind, Optional<Identifier> label, boolean unique, List<Name> columns, String text) {
        return new Rule(kind, label(label), unique, columns, text, List.of());
    }

    private static Name label(Optional<Identifier> label) {
        return label.map(Identifier::name).orElse(new Name(""));
    }

    static List<Name> names(List<Identifier> identifiers) {
        return identifiers.stream().map(Identifier::name).toList();
    }
}
