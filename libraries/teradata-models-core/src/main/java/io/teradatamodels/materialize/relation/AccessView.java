package io.teradatamodels.materialize.relation;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The one-to-one view through which readers see a table, and never wait for its load. */
public record AccessView(
        RelationName view,
        TargetRelation target,
        WorkObjects work,
        Ledger ledger,
        Session session,
        DataDictionary dictionary) {
    /** The dictionary keeps only the start of a long definition, so such a one names its table there too, in a comment. */
    private static final int KEPT_OF_A_DEFINITION = 12_000;

    private static final String MARKER = "/* reads ";

    /** Refuses a view that is there and serves another table, as production's does when a test target shares its database. */
    public void refuseIfForeign() {
        refuseIfForeign(dictionary.definition(session, view));
    }

    /** The statement that makes the view of a table with some columns. */
    public String definition(List<Name> columns) {
        String definition = SqlTemplate.of("""
            REPLACE VIEW ${view} (${columns}) AS
            LOCKING ROW FOR ACCESS
            SELECT ${columns} FROM ${table}""")
                .with("view", view)
                .with("columns", columns)
                .with("table", target.name())
                .sql();
        return definition.length() > KEPT_OF_A_DEFINITION
                ? Strings.CS.replaceOnce(definition, "REPLACE VIEW ", "REPLACE VIEW " + marker() + " ")
                : definition;
    }

    /** Creates the view, or brings its columns, comments and grants up to date. */
    public void update() {
        String present = dictionary.definition(session, view);
        refuseIfForeign(present);
        List<Name> columns = metadata().columns(target.name());
        String definition = definition(columns);
        // Replacing a view waits for its readers, so one that is right is not touched.
        boolean replaced = !StringUtils.normalizeSpace(present).equals(StringUtils.normalizeSpace(definition));
        if (replaced) {
            work.create(view, ObjectKind.VIEW, definition);
        }
        comment(columns, replaced);
        metadata()
                .reconcile(
                        view, target.node().table().accessView().orElseThrow().grants());
    }

    private void refuseIfForeign(String definition) {
        if (dictionary.kind(session, view).orElse(ObjectKind.VIEW) != ObjectKind.VIEW) {
            throw target.failure(view + " is not a view, so it was left alone.", "Give view_schema another database.");
        }
        Optional<String> other = definition.isEmpty() ? Optional.empty() : otherTable(definition);
        if (other.isPresent() && !isAdopted(definition)) {
            throw target.failure(
                    view + " reads " + other.get() + ", so it was not pointed at " + target.name() + ".",
                    "If another target owns it, give this one a database of its own under 'databases' in profiles.yml. To take it over, run teradata:adopt -Dteradata.select="
                            + target.node().name());
        }
    }

    /** Whether the view is there, and reads one of some tables. */
    public boolean readsOneOf(RelationName... tables) {
        String definition = dictionary.definition(session, view);
        return Stream.of(tables)
                .anyMatch(table -> Strings.CI.containsAny(definition, "FROM " + table.quoted(), marker(table)));
    }

    private Optional<String> otherTable(String definition) {
        try {
            return SqlParser.parseRequest(definition).stream()
                    .flatMap(statement -> Access.of(statement, view.database()).stream())
                    .filter(access -> !access.writes())
                    .map(Access::object)
                    .filter(table -> !table.equals(target.name()))
                    .findFirst()
                    .map(RelationName::toString);
        } catch (SqlSyntaxException cutShort) {
            boolean own = definition.contains(MARKER) ? definition.contains(marker()) : target.isTable();
            return own ? Optional.empty() : Optional.of("another table");
        }
    }

    private String marker() {
        return marker(target.name());
    }

    private static String marker(RelationName table) {
        return MARKER + table.toString().toLowerCase(Locale.ROOT).replace("*/", "* /") + " */";
    }

    private boolean isAdopted(String definition) {
        return ledger.of(view, target.node().project())
                .filter(entry -> entry.fingerprint().equals(Checksums.of(definition)))
                .isPresent();
    }

    /** Gives the view the table's comments. The node's descriptions take precedence. */
    private void comment(List<Name> columns, boolean replaced) {
        Map<Name, String> comments = new LinkedHashMap<>();
        dictionary
                .comments(session, target.name())
                .forEach(comment -> comments.put(comment.getKey(), comment.getValue()));
        Resource.Details details = target.node().resource().details();
        Stream.concat(
                        Stream.of(Map.entry(new Name(""), details.description())),
                        details.columns().stream().map(column -> Map.entry(column.name(), column.description())))
                .filter(comment -> !comment.getValue().isBlank())
                .forEach(comment ->
                        comments.put(comment.getKey(), comment.getValue().strip()));
        comments.keySet().removeIf(column -> !column.text().isEmpty() && !columns.contains(column));
        if (!replaced) {
            dictionary
                    .comments(session, view)
                    .forEach(comment -> comments.remove(comment.getKey(), comment.getValue()));
        }
        comments.forEach((column, text) -> metadata().comment(view, column, text));
    }

    private MetadataUpdate metadata() {
        return new MetadataUpdate(session, dictionary);
    }
}
