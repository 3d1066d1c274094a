package io.teradatamodels.warehouse;

import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.procedure.BodyAccess;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The relations that a run may read and must not write, each with the reason, which completes "would write to NAME, ...".
 *
 * @param views the run's own views over such relations, through which no row may be changed
 */
public record ReadOnlyRelations(Map<RelationName, String> relations, Map<RelationName, String> views) {
    public static final ReadOnlyRelations NONE = new ReadOnlyRelations(Map.of(), Map.of());

    private static final Set<String> ROW_CHANGES = Set.of("INSERT", "UPDATE", "DELETE");

    public Optional<String> objection(RelationName relation) {
        return objection(relations, relation);
    }

    /** Why a user's SQL may not be sent, if it may not. A name with no database may be in any of {@code defaults}. */
    public Optional<String> objection(String sql, Collection<Name> defaults) {
        if (relations.isEmpty()) {
            return Optional.empty();
        }
        try {
            return SqlParser.parseRequest(sql).stream()
                    .flatMap(statement -> defaults.stream().flatMap(database -> objections(sql, statement, database)))
                    .findFirst();
        } catch (SqlSyntaxException unread) {
            return objectionByTokens(sql, defaults);
        }
    }

    /** The databases that a user's SQL makes the session's default, where that matters here. */
    List<Name> databasesChosenBy(String sql) {
        if (relations.isEmpty()) {
            return List.of();
        }
        try {
            return SqlParser.parseRequest(sql).stream()
                    .filter(Control.Database.class::isInstance)
                    .map(use -> ((Control.Database) use).name().name())
                    .toList();
        } catch (SqlSyntaxException unread) {
            return List.of();
        }
    }

    private Stream<String> objections(String sql, Statement statement, Name defaultDatabase) {
        Stream<String> toChanges = BodyAccess.withBody(sql, statement, defaultDatabase).stream()
                .filter(Access::writes)
                .flatMap(access -> objection(access).stream());
        // Access names only the database of what a statement creates or replaces.
        Stream<String> toCreations = created(statement).stream()
                .map(name -> new RelationName(
                        name.database().map(Identifier::name).orElse(defaultDatabase),
                        name.name().name()))
                .flatMap(relation -> objection(relation).stream());
        return Stream.concat(toChanges, toCreations);
    }

    private Optional<String> objection(Access access) {
        if (access.privilege().equals("DROP DATABASE")) {
            return relations.keySet().stream()
                    .filter(relation ->
                            relation.database().equals(access.object().database()))
                    .findFirst()
                    .flatMap(this::objection);
        }
        return objection(access.object())
                .or(() -> objection(views, access.object()).filter(any -> ROW_CHANGES.contains(access.privilege())));
    }

    private static Optional<ObjectName> created(Statement statement) {
        if (statement instanceof Definition.Routine create) {
            return Optional.of(create.name());
        }
        if (statement instanceof Definition.CreateView create) {
            return Optional.of(create.name());
        }
        if (statement instanceof Definition.CreateTable create
                && create.lifetime() != Definition.CreateTable.Lifetime.VOLATILE) {
            return Optional.of(create.name());
        }
        return statement instanceof Definition.Rename rename ? Optional.of(rename.to()) : Optional.empty();
    }

    /** SQL that the parser cannot read, and that is not a query, may write to any relation that it names. */
    private Optional<String> objectionByTokens(String sql, Collection<Name> defaults) {
        List<Token> tokens;
        try {
            if (Reads.only(sql)) {
                return Optional.empty();
            }
            tokens = Lexer.tokenize(sql);
        } catch (SqlSyntaxException refusedByTheServerToo) {
            return Optional.empty();
        }
        return IntStream.range(0, tokens.size())
                .boxed()
                .flatMap(index -> {
                    boolean qualified = index >= 2 && tokens.get(index - 1).is(".");
                    Collection<Name> databases =
                            qualified ? List.of(new Name(tokens.get(index - 2).text())) : defaults;
                    Name name = new Name(tokens.get(index).text());
                    return databases.stream().map(database -> new RelationName(database, name));
                })
                .flatMap(relation -> objection(relation).or(() -> objection(views, relation)).stream())
                .map(objection -> "cannot be parsed, so it must be taken that it " + objection)
                .findFirst();
    }

    private static Optional<String> objection(Map<RelationName, String> reasons, RelationName relation) {
        return Optional.ofNullable(reasons.get(relation))
                .map(reason -> "would write to " + relation + ", " + reason + ".");
    }
}
