package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.syntax.Definition.ObjectKind;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads the statements that change the dictionary, other than those that define a table. */
final class DefinitionParser {
    private final Grammar grammar;
    private final Cursor in;

    DefinitionParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    /** CREATE or REPLACE. */
    Statement create(int start) {
        Token verb = in.next();
        boolean replace = verb.is("REPLACE");
        if (!replace && grammar.tables.atTable()) {
            return grammar.tables.createTable(start, false);
        }
        boolean recursive = in.accept("RECURSIVE");
        if (in.accept("VIEW")) {
            return view(start, replace, recursive);
        }
        if (in.accept("MACRO")) {
            return macro(start, replace);
        }
        if (in.accept("FUNCTION")) {
            return function(start, replace);
        }
        if (in.accept("PROCEDURE")) {
            return grammar.routines.procedure(start, replace);
        }
        if (in.accept("TRIGGER")) {
            return grammar.routines.trigger(start, replace);
        }
        if (in.accept("DATABASE")) {
            return database(start);
        }
        if (in.accept("JOIN", "INDEX")) {
            ObjectName name = in.objectName();
            List<Option> options = grammar.tables.options();
            in.expect("AS");
            Query query = grammar.queries.query();
            List<IndexClause> indexes = grammar.tables.indexClauses();
            return new Definition.CreateJoinIndex(in.since(start), name, options, query, indexes);
        }
        if (in.atAny("INDEX", "UNIQUE")) {
            List<IndexClause.Index> indexes = in.list(grammar.tables::index);
            in.expect("ON");
            in.accept("TEMPORARY");
            ObjectName table = in.objectName();
            return new Definition.CreateIndex(in.since(start), indexes, table);
        }
        if (in.atAny(
                "USER",
                "ROLE",
                "PROFILE",
                "AUTHORIZATION",
                "TYPE",
                "HASH",
                "ERROR",
                "ZONE",
                "MAP",
                "CAST",
                "ORDERING",
                "TRANSFORM",
                "METHOD",
                "CONSTRAINT",
                "FOREIGN",
                "GLOP",
                "DATALAKE",
                "EXTERNAL")) {
            return grammar.statements.other(start, verb.keyword());
        }
        throw in.expected("TABLE, VIEW or another kind of object");
    }

    Definition view(int start, boolean replace, boolean recursive) {
        ObjectName name = in.objectName();
        List<Identifier> columns = in.optionalNames();
        in.expect("AS");
        boolean wrapped = in.at("(") && (in.peek(1).is("LOCKING") || in.peek(1).is("LOCK")) && in.accept("(");
        List<Statement.Lock> locks = grammar.statements.locks();
        Query query = grammar.queries.query();
        if (wrapped) {
            in.expect(")");
        }
        boolean check = in.accept("WITH", "CHECK", "OPTION");
        return new Definition.CreateView(in.since(start), replace, recursive, name, columns, locks, query, check);
    }

    Definition macro(int start, boolean replace) {
        ObjectName name = in.objectName();
        List<TableElement.Column> parameters = in.at("(") ? in.arguments(grammar.attributes::column) : List.of();
        in.expect("AS", "(");
        List<Statement> body = new ArrayList<>();
        do {
            body.add(in.nested(grammar.statements::statement));
            in.expect(";");
        } while (!in.accept(")"));
        List<Statement> work = body.stream()
                .filter(statement -> !(statement instanceof Control))
                .toList();
        for (int i = 0; i < work.size() - 1; i++) {
            if (work.get(i) instanceof Definition definition) {
                throw in.refuse(
                        definition.span(),
                        "In a macro, nothing can follow a DDL statement.",
                        "Give it a macro of its own.");
            }
        }
        return new Definition.CreateMacro(in.since(start), replace, name, parameters, body);
    }

    private Statement function(int start, boolean replace) {
        ObjectName name = in.objectName();
        List<TableElement.Column> parameters = in.arguments(grammar.attributes::column);
        in.expect("RETURNS");
        if (!in.at("TABLE")) {
            SqlType returns = grammar.types.type();
            boolean nullOnNull = in.optionUntil(() -> in.at("RETURN")).words().contains("RETURNS NULL ON NULL INPUT");
            if (in.accept("RETURN")) {
                Expression body = grammar.expressions.expression();
                return new Definition.CreateFunction(
                        in.since(start), replace, name, parameters, returns, nullOnNull, body);
            }
        }
        in.optionUntil(() -> false);
        return new Statement.Other(in.since(start), "CREATE FUNCTION", Optional.of(name));
    }

    Definition database(int start) {
        Identifier name = in.name();
        Optional<Identifier> owner = in.after("FROM", in::name);
        in.expect("AS");
        List<Option> options = in.list(() -> in.optionUntil(() -> in.at(",")));
        if (options.stream().noneMatch(option -> option.words().contains("PERM"))) {
            throw in.refuse(name.span(), "A database needs its space.", "Add AS PERMANENT = bytes.");
        }
        return new Definition.CreateDatabase(in.since(start), name, owner, options);
    }

    Statement drop(int start) {
        in.expect("DROP");
        if (in.atAny("STATISTICS", "STATS", "STAT")) {
            // With FROM, the statistics are those of a query capture database.
            return in.peek(1).is("FROM") ? grammar.statements.other(start, "DROP") : statistics(start, true);
        }
        if (in.accept("INDEX")) {
            Optional<Identifier> name = in.atName() ? Optional.of(in.name()) : Optional.empty();
            List<Identifier> columns = in.optionalNames();
            in.expect("ON");
            ObjectName table = in.objectName();
            return new Definition.DropIndex(in.since(start), name, columns, table);
        }
        boolean temporary = in.accept("TEMPORARY");
        if (in.at("FOREIGN", "TABLE")) {
            in.next();
        }
        Optional<ObjectKind> kind = kind();
        if (kind.isEmpty()) {
            return grammar.statements.other(start, "DROP");
        }
        ObjectName name = in.objectName();
        if (kind.get() == ObjectKind.FUNCTION && in.at("(")) {
            in.skip();
        }
        in.accept("ALL");
        return new Definition.Drop(in.since(start), kind.get(), name, temporary);
    }

    Definition rename(int start) {
        in.expect("RENAME");
        ObjectKind kind = kind().orElseThrow(() -> in.expected("TABLE, VIEW or MACRO"));
        ObjectName from = in.objectName();
        if (!in.accept("AS")) {
            in.expect("TO");
        }
        ObjectName to = in.objectName();
        return new Definition.Rename(in.since(start), kind, from, to);
    }

    private Optional<ObjectKind> kind() {
        in.accept("SPECIFIC");
        return Arrays.stream(ObjectKind.values())
                .filter(kind -> in.at(kind.name().split("_")))
                .findFirst()
                .map(kind -> {
                    in.accept(kind.name().split("_"));
                    return kind;
                });
    }

    Definition comment(int start) {
        in.expect("COMMENT");
        in.accept("ON");
        Optional<ObjectKind> kind = kind();
        List<Identifier> name = new ArrayList<>();
        do {
            name.add(in.name());
        } while (in.accept("."));
        in.acceptAny("IS", "AS");
        Optional<String> text = in.at(Token.Kind.STRING) ? Optional.of(in.string()) : Optional.empty();
        return new Definition.Comment(in.since(start), kind, name, text);
    }

    Statement grant(int start) {
        Token verb = in.next();
        if (in.atAny("LOGON", "CONNECT", "MONITOR", "MAP", "ZONE")) {
            return grammar.statements.other(start, verb.keyword());
        }
        boolean option = in.accept("GRANT", "OPTION", "FOR") || in.accept("ADMIN", "OPTION", "FOR");
        boolean allBut = in.accept("ALL", "BUT");
        List<Definition.Privilege> privileges = in.list(() -> {
            int privilegeStart = in.start();
            String words =
                    in.optionUntil(() -> in.atAny(",", "(", "ON", "TO", "FROM")).words();
            List<Identifier> columns = in.optionalNames();
            return new Definition.Privilege(
                    in.since(privilegeStart), words.equals("ALL PRIVILEGES") ? "ALL" : words, columns);
        });
        Optional<ObjectKind> kind = Optional.empty();
        Optional<ObjectName> object = Optional.empty();
        if (in.accept("ON")) {
            kind = kind();
            object = Optional.of(in.objectName());
            if (in.at("(")) {
                in.skip();
            }
        }
        if (!in.accept("FROM")) {
            in.expect("TO");
        }
        List<Identifier> grantees = in.list(() -> {
            in.accept("ALL");
            return in.at("PUBLIC") ? in.anyName() : in.name();
        });
        option |= in.accept("WITH", "GRANT", "OPTION") || in.accept("WITH", "ADMIN", "OPTION");
        return new Definition.Grant(
                in.since(start), verb.is("REVOKE"), privileges, allBut, kind, object, grantees, option);
    }

    /** What follows COLLECT, or the DROP of DROP STATISTICS. */
    Definition statistics(int start, boolean drop) {
        boolean summary = in.accept("SUMMARY");
        if (!in.acceptAny("STATISTICS", "STATS", "STAT")) {
            throw in.expected("STATISTICS");
        }
        if (in.at("USING")) {
            in.optionUntil(() -> in.atAny("COLUMN", "INDEX", "UNIQUE", "ON"));
        }
        List<Definition.StatisticsTarget> targets = statisticsTargets();
        in.accept("ON");
        in.accept("TEMPORARY");
        ObjectName table = in.objectName();
        targets.addAll(statisticsTargets());
        Optional<ObjectName> from = in.after("FROM", () -> {
            in.accept("TEMPORARY");
            return in.objectName();
        });
        statisticsTargets();
        return new Definition.Statistics(in.since(start), drop, summary, targets, table, from);
    }

    private List<Definition.StatisticsTarget> statisticsTargets() {
        List<Definition.StatisticsTarget> targets = new ArrayList<>();
        while (in.atAny("COLUMN", "INDEX", "UNIQUE")) {
            int start = in.start();
            in.accept("UNIQUE");
            boolean index = in.next().is("INDEX");
            Optional<Identifier> name = index && in.atName() ? Optional.of(in.name()) : Optional.empty();
            in.accept("ALL");
            List<Expression> columns = statisticsColumns(index);
            if (in.accept("ORDER", "BY")) {
                in.acceptAny("VALUES", "HASH");
                in.optionalNames();
            }
            if (in.accept("AS")
                    || (in.atName() && (in.peek(1).is("ON") || in.peek(1).is(",")))) {
                name = Optional.of(in.name());
            }
            targets.add(new Definition.StatisticsTarget(in.since(start), index, columns, name));
            in.accept(",");
        }
        return targets;
    }

    /** A single column needs no parentheses, and an index may go by its name alone. */
    private List<Expression> statisticsColumns(boolean ofIndex) {
        if (in.at("(")) {
            return in.parenthesizedList(grammar.expressions::expression);
        }
        return ofIndex ? List.of() : List.of(grammar.primaries.primary());
    }
}
