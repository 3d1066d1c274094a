package io.teradatamodels.atomic.journal;

import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The text of a view or a routine that is on the target. */
public final class StoredSource {
    private StoredSource() {}

    /** The statement that makes an object again, under a name that may be another. It is absent if the target does not show its text. */
    public static Optional<Changeset.Source> read(
            RelationName object, RelationName as, Session session, DataDictionary dictionary) {
        return dictionary
                .kind(session, object)
                .flatMap(kind -> dictionary
                        .source(session, kind, object)
                        .flatMap(text -> replacing(text, kind, as))
                        .map(sql -> new Changeset.Source(kind, sql)));
    }

    /** Whoever made it may have written CREATE, or left out the database. */
    private static Optional<String> replacing(String text, ObjectKind kind, RelationName name) {
        List<Token> tokens = Lexer.tokenize(text);
        int kindAt = tokens.size() > 1 && tokens.get(1).is("RECURSIVE") ? 2 : 1;
        if (tokens.size() < kindAt + 4 || !tokens.get(kindAt).is(kind.name())) {
            return Optional.empty();
        }
        Token first = tokens.get(kindAt + 1);
        Token last = tokens.get(kindAt + 2).is(".") ? tokens.get(kindAt + 3) : first;
        return Optional.of("REPLACE"
                + text.substring(tokens.get(0).span().end(), first.span().start())
                + name.quoted()
                + text.substring(last.span().end()));
    }

    /** Whether two texts differ only as a server may change one that it stores. */
    public static boolean isSame(Changeset.Source one, Changeset.Source other) {
        return words(one).equals(words(other));
    }

    private static List<String> words(Changeset.Source source) {
        return Lexer.tokenize(source.sql()).stream()
                .filter(token -> !token.is(";"))
                .map(token -> StringUtils.normalizeSpace(token.text()))
                .toList();
    }
}
