package io.teradatamodels.local.dictionary;

import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An index with the number that Teradata gives it: 1 for the primary index, and then multiples of four. */
public record ListedIndex(StoredObject table, int number, Rule rule) {
    /** All that {@link #typeCode} gives. */
    static final List<String> TYPE_CODES = List.of("P", "Q", "K", "U", "S");

    /** One column of an index or a key. Its position is counted from 1. */
    public record Part(ListedIndex index, int position, Name column) {}

    /** A constraint on the columns of a unique primary index has no index of its own. The primary index is then listed with the constraint's name and kind. */
    public static Stream<ListedIndex> of(StoredObject object) {
        if (object.shape() == null) {
            return Stream.empty();
        }
        List<Name> primary = object.table().columns(Rule.Kind.PRIMARY_INDEX);
        boolean isUnique =
                object.table().rules(Rule.Kind.PRIMARY_INDEX).stream().anyMatch(Rule::unique);
        List<Rule> secondary = object.table().rules().stream()
                .filter(rule -> rule.isIndex() && (!rule.columns().equals(primary) || (rule.unique() && !isUnique)))
                .toList();
        return Stream.concat(
                object.table().rules(Rule.Kind.PRIMARY_INDEX).stream()
                        .map(rule -> new ListedIndex(
                                object, 1, constraintBehind(object, rule).orElse(rule))),
                IntStream.range(0, secondary.size())
                        .mapToObj(i -> new ListedIndex(object, 4 * (i + 1), secondary.get(i))));
    }

    private static Optional<Rule> constraintBehind(StoredObject object, Rule index) {
        return Stream.of(Rule.Kind.PRIMARY_KEY, Rule.Kind.UNIQUE)
                .flatMap(kind -> object.table().rules(kind).stream())
                .filter(rule -> index.unique()
                        && index.givenName() == null
                        && rule.columns().equals(index.columns()))
                .findFirst();
    }

    public Stream<Part> parts() {
        return IntStream.range(0, rule.columns().size())
                .mapToObj(i -> new Part(this, i + 1, rule.columns().get(i)));
    }

    public boolean isPrimary() {
        return number == 1;
    }

    String typeCode() {
        if (isPrimary() && !table.table().rules(Rule.Kind.PARTITIONING).isEmpty()) {
            return "Q";
        }
        return switch (rule.kind()) {
            case PRIMARY_KEY -> "K";
            case UNIQUE -> "U";
            case PRIMARY_INDEX -> "P";
            default -> "S";
        };
    }
}
