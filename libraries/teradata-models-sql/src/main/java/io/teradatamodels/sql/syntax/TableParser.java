package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Definition.CreateTable;
import io.teradatamodels.sql.syntax.IndexClause.Index;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads CREATE TABLE and ALTER TABLE, with their constraints, indexes and partitioning. */
final class TableParser {
    private static final Set<String> OPTION_STARTS = ReservedWords.words("""
            NO DUAL LOCAL NOT FALLBACK WITH LOG BEFORE AFTER JOURNAL CHECKSUM FREESPACE DEFAULT MERGEBLOCKRATIO
            DATABLOCKSIZE MINIMUM MIN MAXIMUM MAX BLOCKCOMPRESSION BLOCKCOMPRESSIONALGORITHM BLOCKCOMPRESSIONLEVEL MAP
            QUEUE EXTERNAL STORAGE TABLE_LEVEL ON OFF
            """);

    private static final Set<String> TEMPERATURES = ReservedWords.words("DEFAULT ALWAYS NEVER MANUAL AUTOTEMP");

    private final Grammar grammar;
    private final Cursor in;

    TableParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    boolean atTable() {
        return in.atAny("TABLE", "SET", "MULTISET", "VOLATILE", "TEMPORARY", "TEMP")
                || in.at("GLOBAL", "TEMPORARY")
                || in.at("FOREIGN", "TABLE");
    }

    /** What follows CREATE, or CT. */
    CreateTable createTable(int start, boolean abbreviated) {
        CreateTable.Duplicates duplicates = CreateTable.Duplicates.UNSTATED;
        CreateTable.Lifetime lifetime = CreateTable.Lifetime.PERMANENT;
        while (!abbreviated && !in.accept("TABLE")) {
            if (in.atAny("SET", "MULTISET")) {
                duplicates = CreateTable.Duplicates.valueOf(in.next().keyword());
            } else if (in.atAny("VOLATILE", "FOREIGN")) {
                lifetime = CreateTable.Lifetime.valueOf(in.next().keyword());
            } else if (in.accept("GLOBAL", "TEMPORARY")) {
                in.accept("TRACE");
                lifetime = CreateTable.Lifetime.GLOBAL_TEMPORARY;
            } else if (in.atAny("TEMP", "TEMPORARY")) {
                throw in.refuse(
                        in.peek().span(),
                        "Teradata has no TEMPORARY table.",
                        "Write CREATE VOLATILE TABLE ... ON COMMIT PRESERVE ROWS.");
            } else {
                throw in.expected("TABLE");
            }
        }
        ObjectName name = in.objectName();
        List<Option> options = options();
        List<TableElement> elements = in.at("(") ? in.parenthesizedList(this::element) : List.of();
        Optional<Definition.TableSource> source = in.after("AS", this::source);
        List<TableReference.Setting> settings = in.accept("USING", "(") ? grammar.from.settings() : List.of();
        if (elements.isEmpty() && source.isEmpty() && settings.isEmpty()) {
            throw in.expected("the table's columns");
        }
        List<IndexClause> indexes = indexClauses();
        boolean versioned = in.accept("WITH", "SYSTEM", "VERSIONING");
        boolean preserve = in.accept("ON", "COMMIT", "PRESERVE", "ROWS");
        in.accept("ON", "COMMIT", "DELETE", "ROWS");
        return new CreateTable(
                in.since(start),
                name,
                duplicates,
                lifetime,
                options,
                elements,
                source,
                settings,
                indexes,
                preserve,
                versioned);
    }

    List<Option> options() {
        List<Option> options = new ArrayList<>();
        while (in.at(",") && !in.peek(1).is("ADD") && !in.peek(1).is("DROP")) {
            in.next();
            if (!OPTION_STARTS.contains(in.peek().keyword())) {
                throw in.expected("a table option, such as NO FALLBACK");
            }
            options.add(in.optionUntil(() ->
                    in.atAny(",", "AS", "ADD", "DROP") || in.at("USING", "(") || (in.at("(") && !atTemperature())));
        }
        return options;
    }

    /** AUTOTEMP may have a setting in parentheses, where the table's columns could stand too. */
    private boolean atTemperature() {
        return in.peek(-2).is("=")
                && TEMPERATURES.contains(in.peek(1).keyword())
                && in.peek(2).is(")");
    }

    private Definition.TableSource source() {
        int start = in.start();
        if (in.atAny("SELECT", "SEL", "WITH")) {
            throw in.refuse(
                    in.peek().span(),
                    "The query of CREATE TABLE stands in parentheses.",
                    "Write AS (SELECT ...) WITH DATA.");
        }
        Optional<Query> query = in.at("(") ? Optional.of(in.parenthesized(grammar.queries::query)) : Optional.empty();
        Optional<ObjectName> table = query.isPresent() ? Optional.empty() : Optional.of(in.objectName());
        if (!in.accept("WITH")) {
            throw in.refuse(
                    in.peek(-1).span(),
                    "CREATE TABLE AS must say whether to copy the rows.",
                    "Add WITH DATA or WITH NO DATA.");
        }
        boolean data = !in.accept("NO");
        in.expect("DATA");
        boolean statistics = false;
        if (in.accept("AND")) {
            statistics = !in.accept("NO");
            if (!in.acceptAny("STATISTICS", "STATS", "STAT")) {
                throw in.expected("STATISTICS");
            }
        }
        return new Definition.TableSource(in.since(start), table, query, data, statistics);
    }

    private TableElement element() {
        int start = in.start();
        if (in.accept("PERIOD", "FOR")) {
            Identifier name = in.anyName();
            List<Identifier> bounds = in.names();
            List<Attribute> attributes =
                    grammar.attributes.attribute(Optional.of(name)).stream().toList();
            return new TableElement.DerivedPeriod(
                    in.since(start), name, bounds.get(0), bounds.get(bounds.size() - 1), attributes);
        }
        refuseTemporalConstraint();
        if (in.at("INDEX", "(")
                || in.at("UNIQUE", "INDEX")
                || in.at("PRIMARY", "INDEX")
                || in.at("UNIQUE", "PRIMARY", "INDEX")) {
            return index();
        }
        if (in.atAny("CONSTRAINT", "UNIQUE")
                || in.at("CHECK", "(")
                || in.at("PRIMARY", "KEY")
                || in.at("FOREIGN", "KEY")) {
            return constraint(Optional.empty());
        }
        return grammar.attributes.column();
    }

    /** A constraint of the table or, given its name, of one column. */
    Constraint constraint(Optional<Identifier> column) {
        int start = in.start();
        Optional<Identifier> name = in.after("CONSTRAINT", in::name);
        refuseTemporalConstraint();
        if (in.accept("CHECK")) {
            Expression condition = in.parenthesized(grammar.expressions::expression);
            return new Constraint.Check(in.since(start), name, condition);
        }
        boolean primary = in.accept("PRIMARY", "KEY");
        boolean unique = primary || in.accept("UNIQUE");
        if (!unique && column.isEmpty()) {
            in.expect("FOREIGN", "KEY");
        }
        List<Identifier> columns = column.map(List::of).orElseGet(in::names);
        if (unique) {
            return new Constraint.Unique(in.since(start), name, primary, columns);
        }
        in.expect("REFERENCES");
        boolean enforced = !in.accept("WITH", "NO", "CHECK", "OPTION");
        in.accept("WITH", "CHECK", "OPTION");
        ObjectName parent = in.objectName();
        List<Identifier> parentColumns = in.optionalNames();
        return new Constraint.ForeignKey(in.since(start), name, columns, parent, parentColumns, enforced);
    }

    void refuseTemporalConstraint() {
        if (in.atAny("CURRENT", "SEQUENCED", "NONSEQUENCED")
                && (in.peek(1).is("VALIDTIME") || in.peek(1).is("TRANSACTIONTIME"))) {
            throw new SqlSyntaxException(
                    in.start(), ErrorCode.SYNTAX_ERROR, "This is a temporal constraint.", null, false);
        }
    }

    List<IndexClause> indexClauses() {
        List<IndexClause> clauses = new ArrayList<>();
        while (true) {
            in.accept(",");
            int start = in.start();
            if (in.accept("NO", "PRIMARY", "INDEX")) {
                clauses.add(new IndexClause.NoPrimaryIndex(in.since(start)));
            } else if (in.accept("PARTITION", "BY")) {
                clauses.add(partitioning(start));
            } else if (in.atAny("UNIQUE", "PRIMARY", "INDEX")) {
                clauses.add(index());
            } else {
                return clauses;
            }
        }
    }

    Index index() {
        int start = in.start();
        boolean unique = in.accept("UNIQUE");
        Index.Kind kind = Index.Kind.SECONDARY;
        if (in.accept("PRIMARY", "AMP")) {
            kind = Index.Kind.PRIMARY_AMP;
            in.accept("INDEX");
        } else {
            if (in.accept("PRIMARY")) {
                kind = in.accept("TIME") ? Index.Kind.PRIMARY_TIME : Index.Kind.PRIMARY;
            }
            in.expect("INDEX");
        }
        Optional<Identifier> name = in.atName() ? Optional.of(in.name()) : Optional.empty();
        in.accept("ALL");
        if (kind == Index.Kind.PRIMARY_TIME) {
            in.skip();
            return new Index(in.since(start), kind, unique, name, List.of());
        }
        List<Identifier> columns = in.names();
        if (in.accept("ORDER", "BY")) {
            in.acceptAny("VALUES", "HASH");
            in.optionalNames();
        }
        in.accept("WITH", "LOAD", "IDENTITY");
        in.accept("WITH", "NO", "LOAD", "IDENTITY");
        return new Index(in.since(start), kind, unique, name, columns);
    }

    private IndexClause partitioning(int start) {
        boolean several = in.at("(")
                && in.peek(in.afterGroup(0)).kind() != Token.Kind.SYMBOL
                && !in.peek(in.afterGroup(0)).is("MOD");
        several |= in.at("(")
                && (in.peek(in.afterGroup(0)).is(";")
                        || in.peek(in.afterGroup(0)).is(","));
        if (several) {
            in.next();
        }
        boolean byColumn = false;
        List<Expression> levels = new ArrayList<>();
        List<TableElement.Column> pathColumns = new ArrayList<>();
        do {
            if (in.at("COLUMN")) {
                byColumn = true;
                in.optionUntil(() -> in.atAny(",", "UNIQUE", "INDEX", "PRIMARY", "ON") || in.at("NO", "PRIMARY"));
            } else if (in.atName() && grammar.types.atBuiltIn(1)) {
                pathColumns.add(grammar.attributes.column());
            } else {
                levels.add(grammar.expressions.value());
                if (in.accept("ADD")) {
                    in.next();
                }
            }
        } while (several && in.accept(","));
        if (several) {
            in.expect(")");
        }
        return new IndexClause.Partitioning(in.since(start), byColumn, levels, pathColumns);
    }

    /** What follows ALTER TABLE. */
    Definition alterTable(int start) {
        ObjectName name = in.objectName();
        List<Option> options = options();
        List<Definition.Alteration> alterations = new ArrayList<>();
        while (!in.atStatementEnd()) {
            in.accept(",");
            alteration(alterations);
        }
        if (options.isEmpty() && alterations.isEmpty()) {
            throw in.expected("ADD, DROP or another change");
        }
        return new Definition.AlterTable(in.since(start), name, options, alterations);
    }

    private void alteration(List<Definition.Alteration> alterations) {
        int start = in.start();
        if (in.atAny("ADD", "DROP", "ALTER", "RENAME", "MODIFY") && in.peek(1).is("COLUMN")) {
            throw in.refuse(
                    in.peek(1).span(),
                    "ALTER TABLE takes no word COLUMN here.",
                    "Write ADD name type, DROP name or RENAME old TO new.");
        }
        if (in.at("ADD", "(")) {
            in.next();
            in.parenthesizedList(this::element)
                    .forEach(element -> alterations.add(new Definition.Add(element.span(), element)));
        } else if (in.at("ADD") && !in.peek(1).is("RANGE") && !in.peek(1).is("SYSTEM") && in.accept("ADD")) {
            TableElement element = element();
            alterations.add(new Definition.Add(in.since(start), element));
        } else if (in.accept("DROP", "CONSTRAINT")) {
            Identifier constraint = in.name();
            in.accept("CHECK");
            alterations.add(new Definition.DropConstraint(in.since(start), constraint));
        } else if (in.at("DROP")
                && Cursor.isName(in.peek(1))
                && !in.peek(1).is("RANGE")
                && !in.peek(1).is("SYSTEM")
                && in.accept("DROP")) {
            Identifier column = in.name();
            boolean onlyIdentity = in.accept("IDENTITY");
            alterations.add(
                    onlyIdentity
                            ? new Definition.DropIdentity(in.since(start), column)
                            : new Definition.DropColumn(in.since(start), column));
        } else if (in.accept("RENAME")) {
            Identifier from = in.name();
            in.acceptAny("TO", "AS");
            Identifier to = in.name();
            alterations.add(new Definition.RenameColumn(in.since(start), from, to));
        } else if (in.atAny("MODIFY", "ADD", "DROP", "REVALIDATE", "SET", "RESET", "TO", "FROM", "RELEASE", "NO")) {
            String kind = in.peek().keyword() + " " + in.peek(1).keyword();
            alterations.add(
                    new Definition.OtherAlteration(in.optionUntil(() -> false).span(), kind));
        } else {
            throw in.expected("ADD, DROP or another change");
        }
    }
}
