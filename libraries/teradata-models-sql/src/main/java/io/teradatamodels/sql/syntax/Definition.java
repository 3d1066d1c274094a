package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;

/** A statement that changes the dictionary. */
public sealed interface Definition extends Statement {
    enum ObjectKind {
        TABLE,
        VIEW,
        MACRO,
        FUNCTION,
        PROCEDURE,
        TRIGGER,
        JOIN_INDEX,
        HASH_INDEX,
        DATABASE,
        USER,
        ROLE,
        PROFILE,
        AUTHORIZATION,
        TYPE,
        COLUMN
    }

    /**
     * CREATE TABLE, in all its forms.
     *
     * @param options those after the name, such as NO FALLBACK or EXTERNAL SECURITY
     * @param settings a foreign table's USING clause
     * @param preserveRows whether it says ON COMMIT PRESERVE ROWS
     */
    record CreateTable(
            Span span,
            ObjectName name,
            Duplicates duplicates,
            Lifetime lifetime,
            List<Option> options,
            List<TableElement> elements,
            Optional<TableSource> source,
            List<TableReference.Setting> settings,
            List<IndexClause> indexes,
            boolean preserveRows,
            boolean systemVersioned)
            implements Definition {
        public enum Duplicates {
            UNSTATED,
            SET,
            MULTISET
        }

        public enum Lifetime {
            PERMANENT,
            VOLATILE,
            GLOBAL_TEMPORARY,
            FOREIGN
        }
    }

    /** What follows AS in CREATE TABLE: either a table or a query. */
    record TableSource(
            Span span, Optional<ObjectName> table, Optional<Query> query, boolean withData, boolean withStatistics)
            implements Node {}

    record CreateView(
            Span span,
            boolean replace,
            boolean recursive,
            ObjectName name,
            List<Identifier> columns,
            List<Statement.Lock> locks,
            Query query,
            boolean checkOption)
            implements Definition {}

    /** A macro, a function or a procedure. */
    sealed interface Routine extends Definition {
        ObjectName name();
    }

    record CreateMacro(
            Span span, boolean replace, ObjectName name, List<TableElement.Column> parameters, List<Statement> body)
            implements Routine {}

    /** A function written in SQL. One with an external body is a {@link Statement.Other}. */
    record CreateFunction(
            Span span,
            boolean replace,
            ObjectName name,
            List<TableElement.Column> parameters,
            SqlType returns,
            boolean nullOnNullInput,
            Expression body)
            implements Routine {}

    /**
     * A procedure written in SQL. One with an external body is a {@link Statement.Other}.
     *
     * @param body its text, which a server too reads apart from the request, and which {@code sql.procedure} parses
     */
    record CreateProcedure(
            Span span,
            boolean replace,
            ObjectName name,
            List<ProcedureParameter> parameters,
            int resultSets,
            Security security,
            Span body)
            implements Routine {
        /** Whose rights and default database its statements have. */
        public enum Security {
            DEFINER,
            INVOKER,
            OWNER,
            CREATOR
        }
    }

    record ProcedureParameter(Span span, Direction direction, Identifier name, SqlType type) implements Node {
        public enum Direction {
            IN,
            OUT,
            INOUT
        }

        public boolean isInput() {
            return direction != Direction.OUT;
        }

        public boolean isOutput() {
            return direction != Direction.IN;
        }
    }

    /**
     * CREATE TRIGGER.
     *
     * @param columns those of UPDATE OF
     * @param settings what a BEFORE trigger sets in the new row
     */
    record CreateTrigger(
            Span span,
            boolean replace,
            ObjectName name,
            boolean enabled,
            boolean before,
            Event event,
            List<Identifier> columns,
            ObjectName table,
            int order,
            List<Transition> transitions,
            boolean forEachRow,
            Optional<Expression> when,
            List<Modification.Assignment> settings,
            List<Statement> actions)
            implements Definition {
        public enum Event {
            INSERT,
            UPDATE,
            DELETE
        }
    }

    /** A name that REFERENCING gives to the old or the new row, or to the table of them. */
    record Transition(Span span, boolean old, boolean table, Identifier name) implements Node {}

    /** ALTER TRIGGER, of one trigger or of all those on a table. */
    record SwitchTrigger(Span span, ObjectName name, boolean enabled) implements Definition {}

    record CreateDatabase(Span span, Identifier name, Optional<Identifier> owner, List<Option> options)
            implements Definition {}

    record CreateIndex(Span span, List<IndexClause.Index> indexes, ObjectName table) implements Definition {}

    record CreateJoinIndex(Span span, ObjectName name, List<Option> options, Query query, List<IndexClause> indexes)
            implements Definition {}

    /** The index is given by its name or by its columns. */
    record DropIndex(Span span, Optional<Identifier> name, List<Identifier> columns, ObjectName table)
            implements Definition {}

    /** DROP FOREIGN TABLE and DROP TEMPORARY TABLE are of the kind TABLE; {@code temporary} marks the second. */
    record Drop(Span span, ObjectKind kind, ObjectName name, boolean temporary) implements Definition {}

    /** DELETE DATABASE or DELETE USER: drops all that it holds. */
    record DeleteDatabase(Span span, Identifier name) implements Definition {}

    record Rename(Span span, ObjectKind kind, ObjectName from, ObjectName to) implements Definition {}

    record AlterTable(Span span, ObjectName name, List<Option> options, List<Alteration> alterations)
            implements Definition {}

    sealed interface Alteration extends Node {}

    /** Adds a column or constraint, or changes a column that exists. */
    record Add(Span span, TableElement element) implements Alteration {}

    record DropColumn(Span span, Identifier column) implements Alteration {}

    /** {@code DROP column IDENTITY}: the column and its values stay. */
    record DropIdentity(Span span, Identifier column) implements Alteration {}

    record DropConstraint(Span span, Identifier name) implements Alteration {}

    record RenameColumn(Span span, Identifier from, Identifier to) implements Alteration {}

    /** MODIFY PRIMARY INDEX, ADD RANGE and the like; {@code kind} is its first words, in upper case. */
    record OtherAlteration(Span span, String kind) implements Alteration {}

    /** COMMENT ON. The name has up to three parts, for a column. With no text, the statement reads the comment. */
    record Comment(Span span, Optional<ObjectKind> kind, List<Identifier> name, Optional<String> text)
            implements Definition {
        public boolean isOnDatabase() {
            return kind.equals(Optional.of(ObjectKind.DATABASE));
        }

        public boolean isOnColumn() {
            return name.size() == 3 || kind.equals(Optional.of(ObjectKind.COLUMN));
        }

        /** The parts of the name, without a column's. */
        public List<Identifier> objectName() {
            return isOnColumn() ? name.subList(0, name.size() - 1) : name;
        }
    }

    /**
     * GRANT, or REVOKE when {@code revoke}.
     *
     * @param privileges each in upper case, as SELECT, DROP TABLE or ALL; with no object, they are roles or system rights
     * @param object a database, when it has one part and no kind
     * @param grantees PUBLIC is among them by that name
     */
    record Grant(
            Span span,
            boolean revoke,
            List<Privilege> privileges,
            boolean allBut,
            Optional<ObjectKind> kind,
            Optional<ObjectName> object,
            List<Identifier> grantees,
            boolean grantOption)
            implements Definition {}

    record Privilege(Span span, String name, List<Identifier> columns) implements Node {}

    /** COLLECT STATISTICS, or DROP STATISTICS when {@code drop}. No targets means all that the table has. */
    record Statistics(
            Span span,
            boolean drop,
            boolean summary,
            List<StatisticsTarget> targets,
            ObjectName table,
            Optional<ObjectName> copyFrom)
            implements Definition {}

    /** COLUMN or INDEX, with its columns or expressions, or only a name. */
    record StatisticsTarget(Span span, boolean index, List<Expression> columns, Optional<Identifier> name)
            implements Node {}
}
