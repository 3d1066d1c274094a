package io.teradatamodels.migrate.batch.input;

import io.teradatamodels.migrate.SqlTokens;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the statements that set a password, which no import copies. */
public final class Passwords {
    public static final String WHAT_TO_DO = "A statement with a password is not copied. Leave it to the DBA.";

    private static final Set<String> DEFINING_VERBS = Set.of("CREATE", "REPLACE", "MODIFY");

    /** This searches the raw text and not the tokens, since a password in dynamic SQL or in a comment is one too. */
    private static final Pattern PASSWORD = Pattern.compile("(?i)\\b(PASSWORD|AUTHORIZATION)\\s*[=']");

    private Passwords() {}

    public static boolean areSetBy(String sql) {
        return PASSWORD.matcher(sql).find()
                && DEFINING_VERBS.contains(SqlTokens.of(sql).get(0).keyword());
    }
}
