package io.teradatamodels.compile;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Resolves names and types through the graph, with no target.
 *
 * <p>A sample may leave columns out, and its types are guesses. So each relation has two descriptions: the likely one,
 * which trusts samples, and the sure one, which does not. A problem is an error only if it stands under the sure one.
 */
final class OfflineCheck {
    private static final String SWITCH =
            "If Teradata takes this, turn the check off with #config({'offline_check': false}).";

    private final Project project;
    private final Renderer renderer;
    private final Problems problems;
    private final Map<RelationName, Catalog.UserFunction> functions = new HashMap<>();
    private final Descriptions likely = new Descriptions();
    private final Descriptions sure = new Descriptions();

    private final class Descriptions implements Catalog {
        final Map<RelationName, Table> tables = new HashMap<>();

        @Override
        public Entry relation(RelationName name) {
            return requireNonNullElse(tables.get(name), Absent.UNKNOWN);
        }

        @Override
        public Optional<UserFunction> function(RelationName name) {
            return Optional.ofNullable(functions.get(name));
        }

        Analysis<Command.Rows> analyze(CompiledNode node, Query query) {
            Analyzer analyzer = new Analyzer(this, project.target().schema(), node.mode(project.target()));
            return node.isTest() ? analyzer.query(query) : analyzer.definition(query, List.of());
        }
    }

    OfflineCheck(Project project, Renderer renderer, Problems problems) {
        this.project = project;
        this.renderer = renderer;
        this.problems = problems;
        project.functions()
                .forEach(file ->
                        problems.check(() -> StandIn.read(file, project.target().schema())
                                .forEach(standIn -> functions.put(
                                        standIn.name(), new Catalog.UserFunction(standIn.definition())))));
    }

    /** A node's likely columns, and where they come from. */
    record Findings(Catalog.Table columns, Lineage lineage) {}

    /** Checks a node whose parents have been checked. */
    Findings node(CompiledNode node) {
        Lineage lineage = Lineage.UNKNOWN;
        Catalog.Table likelyColumns = declared(node, false);
        Catalog.Table sureColumns = likelyColumns;
        if (node.file().isPresent()) {
            likelyColumns = ofFile(node, true);
            sureColumns = node.kind() == Kind.SEED ? likelyColumns : ofFile(node, false);
        } else if (node.kind() == Kind.LOAD) {
            // Its files, or a table that is already there, may have more columns than it declares.
            List<Catalog.Column> listed = likelyColumns.columns();
            likelyColumns = new Catalog.Table(
                    node.relation(),
                    listed,
                    !listed.isEmpty()
                            && (!node.config().flag("header", true)
                                    || node.resource()
                                            .details()
                                            .columns()
                                            .get(0)
                                            .written()
                                            .get("width")
                                            .isPresent()));
        } else if (node.kind() == Kind.SOURCE) {
            likelyColumns = declared(
                    node,
                    !likelyColumns.columns().isEmpty()
                            && likelyColumns.columns().stream()
                                    .noneMatch(column -> column.type().equals(Scalar.UNKNOWN)));
        }
        if (node.isScript()) {
            node.sql().ifPresent(script -> problems.check(() -> checkScript(node, script)));
        }
        Optional<Sql> sql = node.sql()
                .filter(own -> !node.isScript())
                .flatMap(own -> problems.attempt(() -> QueryText.of(own).body().resolve(renderer::relation)));
        if (sql.isPresent() && node.isExternal()) {
            sql = Optional.of(describeFiles(node, new FilesQuery(sql.get())));
        } else if (sql.map(FilesQuery::new)
                .filter(own -> own.mentions(Sql.FILES))
                .isPresent()) {
            problems.error(
                    node.position(),
                    "$files belongs to external models.",
                    "Set materialized to external, with a location and a file_format.");
        }
        Optional<Query> query = sql.flatMap(text -> parse(node, text));
        if (query.isPresent()) {
            List<Analysis<Command.Rows>> analyses = check(node, sql.orElseThrow(), query.get());
            likelyColumns = stored(node, analyses.get(0));
            sureColumns = stored(node, analyses.get(1));
            if (analyses.get(0).problems().isEmpty()) {
                lineage = Lineage.of(
                        analyses.get(0), query.get(), sql.orElseThrow().text());
            }
            if (node.config().flag("contract", "enforced")
                    && analyses.get(1).problems().isEmpty()
                    && analyses.get(1).result().complete()) {
                problems.check(() -> Contract.of(node).verify(columns(analyses.get(1))));
            }
        }
        if (node.isUnmanaged()) {
            // Its owner may have given it more columns.
            likelyColumns = new Catalog.Table(node.relation(), likelyColumns.columns(), false);
            sureColumns = new Catalog.Table(node.relation(), sureColumns.columns(), false);
        }
        if (node.kind().isRelation() && !(node.kind() == Kind.SOURCE && sure.tables.containsKey(node.relation()))) {
            likely.tables.put(node.relation(), likelyColumns);
            sure.tables.put(node.relation(), sureColumns);
        }
        return new Findings(likelyColumns, lineage);
    }

    /** A script makes tables as it goes, so only its syntax can be checked. */
    private void checkScript(CompiledNode node, Sql own) {
        own.slots().stream()
                .map(renderer.nodes::get)
                .filter(parent -> parent != null && parent.isEphemeral())
                .forEach(parent -> problems.error(
                        node.position(),
                        "A script cannot read the ephemeral model " + parent.name() + ".",
                        "Make that a view or a table."));
        Sql sql = own.resolve(renderer::relation);
        Script script = Script.of(sql);
        for (Part.Request request :
                node.config().flag("offline_check", true) ? script.requests() : List.<Part.Request>of()) {
            try {
                SqlParser.parseRequest(script.text(request));
            } catch (SqlSyntaxException unread) {
                report(sql.position(request.span().start() + unread.offset()), unread);
            }
        }
    }

    private void report(Position position, SqlSyntaxException unread) {
        if (unread.certain()) {
            problems.error(position, unread.getMessage(), (unread.hint().orElse("") + " " + SWITCH).strip());
        } else {
            problems.warning(
                    position,
                    "This SQL cannot be checked offline. " + unread.getMessage(),
                    "It goes to Teradata as it is written; the local target will refuse it.");
        }
    }

    /** Only JSON's one field is known before the files are read. */
    private Sql describeFiles(CompiledNode node, FilesQuery query) {
        boolean json = node.external().word("file_format", "").equals("json");
        Catalog.Table files = query.files(
                project.target().schema(),
                json ? List.of(new Catalog.Column(FilesQuery.PAYLOAD, FilesQuery.JSON)) : List.of(),
                json);
        Stream.of(likely, sure).forEach(catalog -> catalog.tables.put(files.name(), files));
        return query.withFilename(json ? Optional.of(List.of(FilesQuery.PAYLOAD)) : Optional.empty())
                .sql();
    }

    /** Checks the query that an incremental model sends once its table exists. */
    void laterRun(CompiledNode node, Sql later) {
        problems.attempt(() -> QueryText.of(later).body().resolve(renderer::relation))
                .ifPresent(sql -> parse(node, sql).ifPresent(query -> check(node, sql, query)));
    }

    private Optional<Query> parse(CompiledNode node, Sql sql) {
        if (!node.config().flag("offline_check", true)
                || !(node.isTest()
                        || List.of("view", "table", "incremental", "ephemeral", "snapshot", "external")
                                .contains(node.materialization()))) {
            return Optional.empty();
        }
        try {
            List<Statement> request = SqlParser.parseRequest(sql.text());
            if (request.size() == 1 && request.get(0) instanceof Query query) {
                return Optional.of(query);
            }
            problems.error(
                    sql.position(request.get(request.size() > 1 ? 1 : 0).span().start()),
                    "A " + node.kind().word() + " is one SELECT.",
                    "Put other statements in a hook, or set materialized to script.");
        } catch (SqlSyntaxException unread) {
            report(sql.position(unread.offset()), unread);
        }
        return Optional.empty();
    }

    /** Gives the likely analysis, then the sure one. */
    private List<Analysis<Command.Rows>> check(CompiledNode node, Sql sql, Query query) {
        Analysis<Command.Rows> likelyRows = likely.analyze(node, query);
        boolean same = likelyRows.relations().stream()
                .allMatch(name -> likely.relation(name).equals(sure.relation(name)));
        Analysis<Command.Rows> sureRows = same ? likelyRows : sure.analyze(node, query);
        String subject = node.resource().details().test().isPresent() ? "In the test " + node.name() + ": " : "";
        for (Problem problem : likelyRows.problems()) {
            boolean certain = problem.kind() != Problem.Kind.DOUBTFUL
                    && sureRows.problems().stream()
                            .anyMatch(other -> other.offset() == problem.offset() && other.code() == problem.code());
            if (problem.kind() != Problem.Kind.UNSUPPORTED) {
                problems.add(new Diagnostic(
                        certain ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
                        Optional.of(sql.position(problem.offset())),
                        subject + problem.message(),
                        (problem.hint() + " "
                                        + (certain
                                                ? SWITCH
                                                : problem.kind() == Problem.Kind.DOUBTFUL
                                                        ? ""
                                                        : "This rests on a source's sample or declared columns, which may not be complete."))
                                .strip()));
            }
        }
        return List.of(likelyRows, sureRows);
    }

    private static List<Catalog.Column> columns(Analysis<Command.Rows> analysis) {
        return analysis.result().variables().stream()
                .map(column -> new Catalog.Column(column.name(), column.type(), column.format()))
                .toList();
    }

    /** The columns of the relation that a query is built into. */
    private static Catalog.Table stored(CompiledNode node, Analysis<Command.Rows> analysis) {
        Config config = node.config();
        Map<Name, Catalog.Column> columns = new LinkedHashMap<>();
        columns(analysis).forEach(column -> columns.put(column.name(), column));
        if (config.flag("contract", "enforced") && !node.materialization().equals("view")) {
            if (Contract.converts(node)) {
                columns.clear();
            }
            declared(node, true).columns().stream()
                    .filter(column -> Contract.converts(node) || columns.containsKey(column.name()))
                    .forEach(column -> columns.put(column.name(), column));
        }
        Consumer<Name> add = name -> columns.put(name, new Catalog.Column(name, Scalar.UNKNOWN));
        if (node.kind() == Kind.SNAPSHOT) {
            Config.SNAPSHOT_COLUMNS.stream()
                    .limit(config.hardDeletes().equals("new_record") ? 5 : 4)
                    .map(config::snapshotColumn)
                    .forEach(add);
        }
        config.names("valid_from").forEach(columns::remove);
        config.names("history_column_in_target").forEach(add);
        boolean altered = config.hooks("post_hook").stream()
                .anyMatch(hook ->
                        hook.template().content().toUpperCase(Locale.ROOT).contains("ALTER"));
        return new Catalog.Table(
                node.relation(),
                List.copyOf(columns.values()),
                analysis.result().complete() && !altered);
    }

    private static Catalog.Table declared(CompiledNode node, boolean complete) {
        return new Catalog.Table(
                node.relation(),
                node.resource().details().columns().stream()
                        .map(column ->
                                new Catalog.Column(column.name(), column.type().orElse(Scalar.UNKNOWN)))
                        .toList(),
                complete);
    }

    private static Catalog.Table ofFile(CompiledNode node, boolean trusted) {
        Map<Name, Catalog.Column> columns = new LinkedHashMap<>();
        node.file()
                .orElseThrow()
                .columns()
                .forEach(column -> columns.put(
                        column.name(),
                        new Catalog.Column(
                                column.name(), trusted || column.declared() ? column.type() : Scalar.UNKNOWN)));
        if (node.kind() == Kind.SOURCE) {
            declared(node, false).columns().stream()
                    .filter(column -> !column.type().equals(Scalar.UNKNOWN))
                    .forEach(column -> columns.putIfAbsent(column.name(), column));
        }
        return new Catalog.Table(node.relation(), List.copyOf(columns.values()), trusted);
    }
}
