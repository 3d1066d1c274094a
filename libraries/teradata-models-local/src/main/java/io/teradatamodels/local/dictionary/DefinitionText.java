package io.teradatamodels.local.dictionary;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition.CreateTable;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ReservedWords;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes a table as it is now, after any ALTER or RENAME, as the statement that SHOW TABLE gives. */
public record DefinitionText(Dictionary dictionary, StoredObject object) {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][\\w$#]*");

    public String text() {
        StoredTable table = object.table();
        if (table.lifetime() == CreateTable.Lifetime.FOREIGN) {
            return object.text() + ";";
        }
        CreateTable created = (CreateTable) dictionary.definition(object);
        List<String> lines = new ArrayList<>();
        lines.add(heading(created));
        lines.add(Stream.concat(
                        table.columns().stream().map(this::column),
                        table.rules().stream().flatMap(rule -> constraint(rule).stream()))
                .collect(joining(",\n      ", "     (\n      ", ")")));
        List<Rule> primary = table.rules(Rule.Kind.PRIMARY_INDEX);
        if (primary.isEmpty()) {
            lines.add("NO PRIMARY INDEX");
        } else if (!isImplied(primary.get(0))) {
            lines.add(index(primary.get(0), "PRIMARY INDEX"));
        }
        partitioning(created).ifPresent(lines::add);
        table.rules(Rule.Kind.SECONDARY_INDEX).forEach(rule -> lines.add(index(rule, "INDEX")));
        systemTime().ifPresent(period -> lines.add("WITH SYSTEM VERSIONING"));
        if (table.lifetime() != CreateTable.Lifetime.PERMANENT) {
            lines.add("ON COMMIT " + (table.preserveRows() ? "PRESERVE" : "DELETE") + " ROWS");
        }
        return String.join("\n", lines) + ";";
    }

    private String heading(CreateTable created) {
        StoredTable table = object.table();
        String duplicates = table.set() ? "SET" : "MULTISET";
        String lifetime = table.lifetime() == CreateTable.Lifetime.PERMANENT
                ? ""
                : table.lifetime().name().replace('_', ' ') + " ";
        String name = table.lifetime() == CreateTable.Lifetime.VOLATILE
                ? name(object.name().name())
                : name(object.name());
        String options =
                created.options().stream().map(option -> " ," + written(option)).collect(joining());
        return "CREATE %s %sTABLE %s%s".formatted(duplicates, lifetime, name, options);
    }

    /** A CHECK, as DBC's views show it too. */
    static String check(Rule rule) {
        return label(rule) + "CHECK ( " + rule.text() + " )";
    }

    /** The checks that were written on a column, or null. */
    static @Nullable String checks(StoredTable table, Name column) {
        return StringUtils.defaultIfEmpty(
                table.rules().stream()
                        .filter(rule -> rule.onColumn() && rule.columns().contains(column))
                        .map(DefinitionText::check)
                        .collect(joining(" ")),
                null);
    }

    /** Whether the primary key makes this index by itself, so that writing both would ask for two on the same columns. */
    private boolean isImplied(Rule primaryIndex) {
        return primaryIndex.unique()
                && primaryIndex.givenName() == null
                && object.table().rules(Rule.Kind.PARTITIONING).isEmpty()
                && primaryIndex.columns().equals(object.table().columns(Rule.Kind.PRIMARY_KEY));
    }

    private String column(Column column) {
        List<String> phrases =
                new ArrayList<>(List.of(name(column.name()), column.type().sql()));
        if (column.uppercase()) {
            phrases.add("UPPERCASE");
        }
        String format = column.type() == SqlType.Simple.DATE ? column.shownFormat() : column.format();
        if (format != null) {
            phrases.add("FORMAT " + SqlText.literal(format));
        }
        if (column.title() != null) {
            phrases.add("TITLE " + SqlText.literal(column.title()));
        }
        if (!column.nullable()) {
            phrases.add("NOT NULL");
        }
        if (column.defaultValue() != null) {
            phrases.add("DEFAULT " + column.defaultValue());
        }
        if (column.identity() != null) {
            phrases.add(identity(column.identity()));
        }
        temporal(column).forEach(phrases::add);
        Optional.ofNullable(column.compress()).ifPresent(phrases::add);
        Optional.ofNullable(checks(object.table(), column.name())).ifPresent(phrases::add);
        return String.join(" ", phrases);
    }

    private static String identity(StoredTable.Identity identity) {
        List<String> settings =
                new ArrayList<>(List.of("START WITH " + identity.start(), "INCREMENT BY " + identity.increment()));
        if (identity.minimum() != null) {
            settings.add("MINVALUE " + identity.minimum());
        }
        if (identity.maximum() != null) {
            settings.add("MAXVALUE " + identity.maximum());
        }
        settings.add(identity.cycle() ? "CYCLE" : "NO CYCLE");
        return "GENERATED %s AS IDENTITY (%s)"
                .formatted(identity.always() ? "ALWAYS" : "BY DEFAULT", String.join(" ", settings));
    }

    private Optional<String> constraint(Rule rule) {
        return switch (rule.kind()) {
            case PRIMARY_KEY -> Optional.of(label(rule) + "PRIMARY KEY " + names(rule.columns()));
            case UNIQUE -> Optional.of(label(rule) + "UNIQUE " + names(rule.columns()));
            case CHECK -> rule.onColumn() ? Optional.empty() : Optional.of(check(rule));
            case FOREIGN_KEY, UNENFORCED_FOREIGN_KEY ->
                dictionary
                        .parent(rule)
                        .map(parent -> label(rule) + "FOREIGN KEY " + names(rule.columns()) + " REFERENCES "
                                + (rule.kind() == Rule.Kind.FOREIGN_KEY ? "" : "WITH NO CHECK OPTION ")
                                + name(parent.name()) + " " + names(rule.parentColumns()));
            case PERIOD ->
                Optional.of("PERIOD FOR " + name(rule.name()) + " " + names(rule.columns()) + role(rule))
                        .filter(derived -> rule.columns().size() == 2);
            case PRIMARY_INDEX, SECONDARY_INDEX, PARTITIONING, FOLDER -> Optional.empty();
        };
    }

    private static String role(Rule period) {
        return switch (Catalog.Period.Role.valueOf(period.text())) {
            case VALID_TIME -> " AS VALIDTIME";
            case TRANSACTION_TIME -> " AS TRANSACTIONTIME";
            case PLAIN, SYSTEM_TIME -> "";
        };
    }

    /** What a column is in the table's periods. */
    private Stream<String> temporal(Column column) {
        List<Rule> periods = object.table().rules(Rule.Kind.PERIOD);
        Stream<String> own = periods.stream()
                .filter(period -> period.columns().equals(List.of(column.name())))
                .map(period -> role(period).strip());
        Stream<String> bound = systemTime().stream()
                .filter(period -> period.columns().contains(column.name()))
                .map(period ->
                        "GENERATED ALWAYS AS ROW " + (period.columns().indexOf(column.name()) == 0 ? "START" : "END"));
        return Stream.concat(own, bound);
    }

    private Optional<Catalog.Period> systemTime() {
        return object.table().periods().stream()
                .filter(period -> period.role() == Catalog.Period.Role.SYSTEM_TIME)
                .findFirst();
    }

    /** Only the statement that made the table knows of a partitioning by column. */
    private Optional<String> partitioning(CreateTable created) {
        List<String> levels = object.table().rules(Rule.Kind.PARTITIONING).stream()
                .map(Rule::text)
                .toList();
        return created.indexes().stream()
                .filter(IndexClause.Partitioning.class::isInstance)
                .findFirst()
                .map(this::written)
                .or(() -> Optional.of("PARTITION BY (" + String.join(", ", levels) + ")")
                        .filter(any -> !levels.isEmpty()));
    }

    private String written(Node part) {
        return part.span().of(object.text());
    }

    private static String index(Rule rule, String keywords) {
        String unique = rule.unique() ? "UNIQUE " : "";
        String label = rule.name().text().isEmpty() ? "" : name(rule.name()) + " ";
        return unique + keywords + " " + label + names(rule.columns());
    }

    private static String label(Rule rule) {
        return rule.name().text().isEmpty() ? "" : "CONSTRAINT " + name(rule.name()) + " ";
    }

    private static String names(List<Name> names) {
        return names.stream().map(DefinitionText::name).collect(joining(" ,", "( ", " )"));
    }

    private static String name(RelationName relation) {
        return name(relation.database()) + "." + name(relation.name());
    }

    private static String name(Name name) {
        return PLAIN_NAME.matcher(name.text()).matches()
                        && !ReservedWords.contains(name.text().toUpperCase(Locale.ROOT))
                ? name.text()
                : name.quoted();
    }
}
