package io.teradatamodels.migrate.tpt;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A parsed TPT job, with its job variables filled in. A variable that has no value stays marked, and becomes a var. */
record TptJob(String name, List<TptJob.Apply> steps) {
    /** The attribute under which an operator has the table that gives it its schema. */
    static final String SCHEMA_TABLE = "tdm_schema_table";

    /** A field of a schema, with its type as it is written. */
    record Column(Name name, String type) {}

    /** {@code type} is as in LOAD or DATACONNECTOR PRODUCER. The keys of {@code attributes} are in lower case. */
    record Operator(Position position, String type, List<Column> schema, Map<String, String> attributes) {
        Optional<String> get(String... names) {
            return Stream.of(names)
                    .map(name -> attributes.get(name.toLowerCase(Locale.ROOT)))
                    .filter(StringUtils::isNotEmpty)
                    .findFirst();
        }
    }

    /** Statements that apply together, and the words after them, such as IGNORE DUPLICATE ROWS. */
    record Group(Position position, List<String> statements, String options) {}

    /** One APPLY. {@code objection} says what of it we cannot convert, or is empty. */
    record Apply(
            Position position,
            String comments,
            List<Group> groups,
            Operator consumer,
            List<Operator> producers,
            String objection) {}
}
