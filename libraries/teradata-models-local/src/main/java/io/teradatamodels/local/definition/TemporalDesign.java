package io.teradatamodels.local.definition;

import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Catalog.Period.Role;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;

/** The periods that a table may have, and what they ask of the rest of it. */
final class TemporalDesign {
    private static final SqlType KEPT_TIME = new SqlType.Timestamp(6, true);

    private TemporalDesign() {}

    static Optional<Rule> period(TableElement.Column column) {
        Role role = Role.of(column.attributes());
        Name name = column.name().name();
        return role == Role.PLAIN ? Optional.empty() : Optional.of(rule(name, role, List.of(name)));
    }

    static Rule period(TableElement.DerivedPeriod period) {
        Name name = period.name().name();
        return rule(
                name,
                name.equals(new Name("SYSTEM_TIME")) ? Role.SYSTEM_TIME : Role.of(period.attributes()),
                List.of(period.begin().name(), period.end().name()));
    }

    private static Rule rule(Name name, Role role, List<Name> columns) {
        return new Rule(Rule.Kind.PERIOD, name, false, columns, role.name(), List.of());
    }

    static boolean isTemporal(List<Rule> rules) {
        return rules.stream()
                .anyMatch(
                        rule -> rule.kind() == Rule.Kind.PERIOD && !rule.text().equals(Role.PLAIN.name()));
    }

    static void check(StoredTable table) {
        List<Catalog.Period> periods = table.periods();
        refuseIf(
                periods.stream().filter(Catalog.Period::isKept).count() > 1
                        || periods.stream()
                                        .filter(period -> period.role() == Role.VALID_TIME)
                                        .count()
                                > 1,
                "A table has at most one valid time and one transaction or system time.");
        refuseIf(table.set() && isTemporal(table.rules()), "A temporal table must be MULTISET.");
        for (Catalog.Period period : periods) {
            SqlType element = element(table, period);
            refuseIf(
                    period.role() == Role.VALID_TIME && element instanceof SqlType.Time,
                    "A valid time is a period of dates or of timestamps.");
            refuseIf(
                    period.isKept()
                            && (!element.equals(KEPT_TIME)
                                    || period.columns().stream()
                                            .map(table::require)
                                            .anyMatch(StoredTable.Column::nullable)),
                    "A transaction or system time is made of TIMESTAMP(6) WITH TIME ZONE, and is NOT NULL.");
            if (period.role() == Role.VALID_TIME
                    && !period.isDerived()
                    && table.rules().stream().anyMatch(Rule::unique)) {
                throw Failure.unsupported("A unique index or constraint on a table with a VALIDTIME column");
            }
        }
    }

    private static SqlType element(StoredTable table, Catalog.Period period) {
        List<SqlType> types = period.columns().stream()
                .map(column -> table.require(column).type())
                .distinct()
                .toList();
        if (!period.isDerived() && types.get(0) instanceof SqlType.Period own) {
            return own.element();
        }
        refuseIf(
                !period.isDerived() || types.size() > 1 || !types.get(0).isTemporal(),
                "The period " + period.name()
                        + " must be of a PERIOD type, or be derived from two dates or times of one type.");
        return types.get(0);
    }

    private static void refuseIf(boolean broken, String rule) {
        Failure.failIf(broken, ErrorCode.SYNTAX_ERROR, rule);
    }
}
