package io.teradatamodels.sql.script;

import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Token;
import java.util.List;
import java.util.Set;

/** Follows a procedure's BEGIN and END as its text is read, to tell where it is over. */
final class BlockCounter {
    private static final Set<String> OTHER_BEGINS = Set.of("(", "TRANSACTION", "REQUEST", "LOGGING");
    private static final Set<String> OTHER_ENDS =
            Set.of("TRANSACTION", "REQUEST", "LOGGING", "IF", "CASE", "WHILE", "LOOP", "REPEAT", "FOR");

    private int depth;
    private boolean opened;

    /** Takes the next whole statements, and says whether they end the outermost block. */
    boolean isEndedBy(String statements) {
        List<Token> tokens = Lexer.tokenize(statements);
        for (int i = 0; i < tokens.size() - 1; i++) {
            String next = tokens.get(i + 1).keyword();
            // The END of a CASE expression starts no statement.
            boolean startsStatement =
                    i == 0 || tokens.get(i - 1).is(";") || tokens.get(i - 1).is("BEGIN");
            if (tokens.get(i).is("BEGIN") && !OTHER_BEGINS.contains(next)) {
                opened = true;
                depth++;
            } else if (tokens.get(i).is("END") && startsStatement && !OTHER_ENDS.contains(next)) {
                depth--;
            }
        }
        return opened && depth == 0;
    }
}
