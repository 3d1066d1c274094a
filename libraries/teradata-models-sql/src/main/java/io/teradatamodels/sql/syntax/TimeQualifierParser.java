package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.syntax.TimeQualifier.Dimension;
import io.teradatamodels.sql.syntax.TimeQualifier.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the clauses that choose among the rows of temporal tables. */
record TimeQualifierParser(Grammar grammar, Cursor in) {
    /** CURRENT VALIDTIME and its kin, which may precede any statement that reads or changes rows. */
    List<Extra> ofStatement() {
        List<Extra> qualifiers = new ArrayList<>();
        if (in.atAny("NONSEQUENCED", "SEQUENCED", "VALIDTIME", "TRANSACTIONTIME", "NONTEMPORAL", "CURRENT")
                || in.at("AS", "OF")) {
            do {
                qualifiers.add(beforeVerb());
            } while (in.accept("AND"));
        }
        return qualifiers;
    }

    private TimeQualifier beforeVerb() {
        int start = in.start();
        if (in.accept("NONTEMPORAL")) {
            return new TimeQualifier(in.since(start), Dimension.BOTH, Kind.NONTEMPORAL, List.of());
        }
        Kind kind = in.atAny("CURRENT", "SEQUENCED", "NONSEQUENCED")
                ? Kind.valueOf(in.next().keyword())
                : Kind.SEQUENCED;
        Dimension dimension = dimension();
        if (in.accept("AS", "OF")) {
            kind = Kind.AS_OF;
        }
        boolean bare = in.atAny("AND", "SELECT", "SEL", "INSERT", "INS", "UPDATE", "UPD", "DELETE", "DEL", "MERGE");
        List<Expression> bounds = bare && kind != Kind.AS_OF ? List.of() : List.of(grammar.expressions.value());
        return new TimeQualifier(in.since(start), dimension, kind, bounds);
    }

    private Dimension dimension() {
        if (in.acceptAny("TRANSACTIONTIME", "SYSTEM_TIME")) {
            return Dimension.TRANSACTIONTIME;
        }
        if (in.at("AS", "OF")) {
            return Dimension.BOTH;
        }
        in.expect("VALIDTIME");
        return Dimension.VALIDTIME;
    }

    /** {@code AS OF x}, {@code VALIDTIME AS OF x}, {@code FOR SYSTEM_TIME BETWEEN x AND y} and their kin. */
    List<TimeQualifier> ofTable() {
        List<TimeQualifier> qualifiers = new ArrayList<>();
        while (atTableQualifier()) {
            int start = in.start();
            in.acceptAny("FOR", "AND");
            boolean snapshot = in.accept("SNAPSHOT");
            Dimension dimension = dimension();
            Kind kind = Kind.AS_OF;
            List<Expression> bounds;
            if (in.atAny("BETWEEN", "FROM")) {
                kind = in.next().is("FROM") ? Kind.FROM_TO : Kind.BETWEEN;
                bounds = twoBounds(kind == Kind.FROM_TO ? "TO" : "AND");
            } else if (in.accept("CONTAINED", "IN")) {
                kind = Kind.CONTAINED_IN;
                bounds = in.parenthesized(() -> twoBounds(","));
            } else {
                in.expect("AS", "OF");
                bounds = List.of(grammar.expressions.value());
            }
            qualifiers.add(new TimeQualifier(in.since(start), dimension, snapshot ? Kind.SNAPSHOT : kind, bounds));
        }
        return qualifiers;
    }

    private boolean atTableQualifier() {
        Token dimension = in.peek(in.atAny("FOR", "AND") ? 1 : 0);
        return in.at("AS", "OF")
                || dimension.is("VALIDTIME")
                || dimension.is("TRANSACTIONTIME")
                || in.at("FOR", "SYSTEM_TIME")
                || in.at("FOR", "SNAPSHOT");
    }

    /** FOR PORTION OF, after the table of an UPDATE or a DELETE. A table has one valid time, so its name adds nothing. */
    Optional<TimeQualifier> portion() {
        int start = in.start();
        if (!in.accept("FOR", "PORTION", "OF")) {
            return Optional.empty();
        }
        in.name();
        in.expect("FROM");
        List<Expression> bounds = twoBounds("TO");
        return Optional.of(new TimeQualifier(in.since(start), Dimension.VALIDTIME, Kind.SEQUENCED, bounds));
    }

    private List<Expression> twoBounds(String separator) {
        Expression first = grammar.expressions.value();
        in.expect(separator);
        return List.of(first, grammar.expressions.value());
    }
}
