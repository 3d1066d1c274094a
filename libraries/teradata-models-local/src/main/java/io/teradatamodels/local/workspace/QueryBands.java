package io.teradatamodels.local.workspace;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.types.Name;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The query bands of a session and of its transaction. */
public final class QueryBands {
    private final Map<String, String> ofSession = new LinkedHashMap<>();
    private final Map<String, String> ofTransaction = new LinkedHashMap<>();

    /** An {@code update} keeps the pairs that the text does not name. */
    public void set(boolean forSession, String text, boolean update) {
        Map<String, String> pairs = new LinkedHashMap<>();
        Set<Name> names = new HashSet<>();
        boolean valid = text.length() <= 2048 && (text.isBlank() || text.strip().endsWith(";"));
        for (String pair : StringUtils.split(text.strip(), ';')) {
            String name = StringUtils.substringBefore(pair, '=').strip();
            String value = StringUtils.substringAfter(pair, '=').strip();
            valid &= pair.contains("=")
                    && !name.isEmpty()
                    && name.length() <= 128
                    && value.length() <= 256
                    && names.add(new Name(name));
            pairs.put(name, value);
        }
        if (!valid) {
            throw new Failure(
                    ErrorCode.SYNTAX_ERROR, "Invalid query band: write name=value; for each pair, with no name twice.");
        }
        Map<String, String> band = forSession ? ofSession : ofTransaction;
        band.keySet().removeIf(name -> !update || names.contains(new Name(name)));
        band.putAll(pairs);
    }

    public void endTransaction() {
        ofTransaction.clear();
    }

    public String ofTransaction() {
        return text("", ofTransaction);
    }

    /** Both bands, as GETQUERYBAND gives them. */
    String text() {
        return (text("=T> ", ofTransaction) + " " + text("=S> ", ofSession)).strip();
    }

    private static String text(String prefix, Map<String, String> pairs) {
        return pairs.isEmpty()
                ? ""
                : pairs.entrySet().stream().map(pair -> pair + ";").collect(joining("", prefix, ""));
    }
}
