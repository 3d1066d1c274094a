package io.teradatamodels.compile.text;

import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An external model's query, which reads {@code $files}. */
public record FilesQuery(Sql sql) {
    public static final Name LOCATION = new Name("Location");
    public static final Name FILENAME = new Name("filename");
    public static final Name PAYLOAD = new Name("Payload");
    public static final SqlType PATH =
            SqlType.Text.varchar(2048, SqlType.CharacterSet.UNICODE).with(SqlType.CaseRule.CASESPECIFIC);
    public static final SqlType JSON = new SqlType.Json(8_388_096, SqlType.CharacterSet.UNICODE);

    public boolean mentions(Name name) {
        return sql.text().toLowerCase(Locale.ROOT).contains(name.key())
                && QueryText.tokens(sql).stream()
                        .anyMatch(token -> token.kind() != Token.Kind.STRING && new Name(token.text()).equals(name));
    }

    /** Whether it reads fields as {@code payload..name}. */
    public boolean readsPayload() {
        List<Token> tokens = QueryText.tokens(sql);
        return IntStream.range(0, tokens.size() - 1)
                .anyMatch(i -> new Name(tokens.get(i).text()).equals(PAYLOAD)
                        && tokens.get(i + 1).text().startsWith("."));
    }

    /** The keys that it gives to {@code #partition}. */
    public List<String> partitions() {
        return QueryText.tokens(sql).stream()
                .map(Token::text)
                .filter(text -> text.startsWith(Sql.PARTITION))
                .map(text -> text.substring(Sql.PARTITION.length()))
                .distinct()
                .toList();
    }

    /** {@code $files}, given the fields of its records. */
    public Catalog.Table files(Name database, List<Catalog.Column> fields, boolean complete) {
        List<Name> fromPath = new ArrayList<>(List.of(LOCATION, FILENAME));
        partitions().forEach(key -> fromPath.add(new Name(Sql.PARTITION + key)));
        Map<Name, Catalog.Column> columns = new LinkedHashMap<>();
        fields.forEach(field -> columns.putIfAbsent(field.name(), field));
        fromPath.forEach(name -> columns.putIfAbsent(name, new Catalog.Column(name, PATH)));
        return new Catalog.Table(new RelationName(database, Sql.FILES), List.copyOf(columns.values()), complete);
    }

    /** Makes a star mean the records' {@code fields}, if they are known, and adds the column filename where each row comes from one file. */
    public FilesQuery withFilename(Optional<List<Name>> fields) {
        Optional<Select> main =
                parsed().map(Query::body).filter(Select.class::isInstance).map(Select.class::cast);
        Optional<TableReference.Table> files = main.flatMap(select -> select.from().stream()
                .flatMap(FilesQuery::joined)
                .filter(table -> table.name().name().name().equals(Sql.FILES))
                .findFirst());
        if (files.isEmpty()) {
            return this;
        }
        Select select = main.orElseThrow();
        Name alias = files.get().alias().map(own -> own.name().name()).orElse(Sql.FILES);
        List<Sql.Edit> edits = new ArrayList<>();
        boolean selectsFilename = false;
        for (Select.Item item : select.items()) {
            if (item instanceof Select.AllColumns star) {
                boolean onlyOfFiles = star.qualifier().isEmpty()
                        ? select.from().equals(List.of(files.get()))
                        : star.qualifier().get(0).name().equals(alias);
                if (onlyOfFiles && fields.isPresent()) {
                    edits.add(Sql.Edit.of(star.span(), SqlText.names(fields.get(), alias.quoted() + ".")));
                    selectsFilename |= fields.get().contains(FILENAME);
                } else {
                    // A star that stays as it is may bring the column with it.
                    selectsFilename |= fields.isEmpty() || star.qualifier().isEmpty();
                }
            } else if (item instanceof Select.Column column) {
                selectsFilename |= isNamedFilename(column);
            }
        }
        if (!selectsFilename && !combinesRows(select)) {
            int end = select.items().get(select.items().size() - 1).span().end();
            edits.add(new Sql.Edit(
                    end, end, ", %s.%s AS %s".formatted(alias.quoted(), LOCATION.quoted(), FILENAME.quoted())));
        }
        return new FilesQuery(sql.edit(edits));
    }

    private static boolean isNamedFilename(Select.Column column) {
        if (column.alias().isPresent()) {
            return column.alias().get().name().equals(FILENAME);
        }
        return column.expression() instanceof Expression.ColumnReference reference
                && reference.last().name().equals(FILENAME);
    }

    private static boolean combinesRows(Select select) {
        return select.distinct()
                || !select.groupBy().isEmpty()
                || select.items().stream().anyMatch(Analyzer::aggregates);
    }

    /** Turns each CAST of text into TRYCAST, so that one bad value becomes a null instead of failing every query. */
    public FilesQuery forgiving(Analyzer analyzer) {
        Optional<Query> query = parsed();
        if (query.isEmpty()) {
            return this;
        }
        Map<Span, SqlType> operandTypes =
                analyzer.definition(query.get(), List.of()).castTypes();
        List<Sql.Edit> edits = new ArrayList<>();
        for (Expression.Cast cast : query.get().findAll(Expression.Cast.class)) {
            if (operandTypes.get(cast.span()) instanceof SqlType.Text && suitsTryCast(cast)) {
                int start = cast.span().start();
                edits.add(new Sql.Edit(start, start + "CAST".length(), "TRYCAST"));
            }
        }
        return new FilesQuery(sql.edit(edits));
    }

    private static boolean suitsTryCast(Expression.Cast cast) {
        boolean plain =
                cast.style() == Expression.Cast.Style.CAST && cast.attributes().isEmpty();
        return plain
                && cast.type()
                        .filter(type -> type.isNumeric() || type.isTemporal() || type instanceof SqlType.Interval)
                        .isPresent();
    }

    private static Stream<TableReference.Table> joined(TableReference reference) {
        if (reference instanceof TableReference.Join join) {
            return Stream.concat(joined(join.left()), joined(join.right()));
        }
        return reference instanceof TableReference.Table table ? Stream.of(table) : Stream.empty();
    }

    private Optional<Query> parsed() {
        try {
            return Optional.of(SqlParser.parseQuery(sql.text()));
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }
}
