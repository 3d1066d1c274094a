package io.teradatamodels.compile.render;

import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.syntax.ReservedWords;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One of our own tests {@code unique} and {@code not_null}, of a column that is named by a plain word. Most nodes of most
 * projects are these, so their SQL is written without running their macros.
 */
public record PlainTest(boolean unique, String column) {
    private static final Pattern WORD = Pattern.compile("[A-Za-z]\\w*");

    public static Optional<PlainTest> of(Resource resource, NodeTemplates templates) {
        return resource.details()
                .test()
                .filter(test -> (test.name().equals("unique") || test.name().equals("not_null"))
                        && test.arguments().isEmpty()
                        && templates.isBuiltIn(resource, test))
                .flatMap(test -> test.column()
                        .filter(column -> WORD.matcher(column).matches() && !ReservedWords.contains(column))
                        .map(column -> new PlainTest(test.name().equals("unique"), column)));
    }

    /** What its macro would write. */
    String sql(String relation) {
        if (!unique) {
            return "SELECT * FROM " + relation + " WHERE " + column + " IS NULL";
        }
        return "SELECT " + column + " AS unique_field, COUNT(*) AS n_records\nFROM " + relation + "\nWHERE " + column
                + " IS NOT NULL\nGROUP BY 1\nHAVING COUNT(*) > 1";
    }
}
