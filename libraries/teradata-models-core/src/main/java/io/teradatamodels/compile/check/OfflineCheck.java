package io.teradatamodels.compile.check;

import io.teradatamodels.compile.advice.Advice;
import io.teradatamodels.compile.advice.IndexAdvice;
import io.teradatamodels.compile.advice.QueryAdvice;
import io.teradatamodels.compile.check.KnownRelations.Description;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Contract;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.compile.text.FilesQuery;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.ObjectStoreSpec;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Resolves one node's names and types, with no target. A problem that rests only on a sample or on declared columns is
 * a warning; see {@link KnownRelations}.
 */
public final class OfflineCheck {

    /** A node's columns, where they come from, and its query if that could be taken apart. */
    public record Findings(Description description, Lineage lineage, Optional<QueryText> query) {}

    private record Analyses(Analysis<Command.Rows> likely, Analysis<Command.Rows> sure) {}

    private final CompiledNode node;
    private final NodeTemplates templates;
    private final Map<Integer, CompiledNode> finished;
    private final Target target;
    private final KnownRelations known;
    private final Problems problems;

    /** The relations that only this node can see so far: its external files, and its own table. */
    private final Map<RelationName, Description> own = new HashMap<>();

    private final Set<RelationName> lookedUp = new LinkedHashSet<>();
    private Optional<Definition.Routine> routine = Optional.empty();
    private Optional<Query> parsed = Optional.empty();

    public OfflineCheck(
            CompiledNode node,
            NodeTemplates templates,
            Map<Integer, CompiledNode> finished,
            KnownRelations known,
            Problems problems) {
        this.node = node;
        this.templates = templates;
        this.finished = finished;
        this.target = templates.project().target();
        this.known = known;
        this.problems = problems;
    }

    /** Checks what the node sends for a full build. */
    public Findings firstRun() {
        Findings found = checkSql();
        Description description = found.description();
        if (node.settings().ownership() instanceof Ownership.Unmanaged) {
            // The table's owner may have given it more columns.
            description = description.incomplete();
        }
        if (node.settings().fillsByPosition()) {
            // The table may have other names for the columns.
            description = new Description(description.likely(), new Catalog.Table(node.relation(), List.of(), false));
        }
        own.put(node.relation(), description);
        new IndexAdvice(advice(), found.description().sure(), parsed).give();
        new KeyCheck(node, found.description(), problems).check();
        return new Findings(description, found.lineage(), found.query());
    }

    /** What {@link #firstRun} found the node to define. */
    public Optional<Definition.Routine> routine() {
        return routine;
    }

    private void checkRoutine(Sql written) {
        refuseEphemerals(written);
        RoutineText text = RoutineText.of(written, node.index(), templates::relation);
        routine = text.definition();
        if (!node.config().flag("offline_check", true)) {
            return;
        }
        try {
            List<Problem> sure = RoutineCheck.problems(text, analyzer(Description::sure));
            for (Problem problem : RoutineCheck.problems(text, analyzer(Description::likely))) {
                report(text.sql().position(problem.offset()), problem, sure);
            }
        } catch (SqlSyntaxException unread) {
            report(text.sql().position(unread.offset()), unread);
        }
    }

    private Findings checkSql() {
        if (node.spec() instanceof BuildSpec.Bteq bteq) {

            return new BteqCheck(node, bteq.role(), known).findings(problems);
        }
        if (node.spec() instanceof BuildSpec.Routine) {
            node.sql().ifPresent(written -> problems.check(() -> checkRoutine(written)));
            return new Findings(
                    Description.of(new Catalog.Table(node.relation(), List.of(), false)),
                    Lineage.UNKNOWN,
                    Optional.empty());
        }
        if (node.spec().sendsOwnStatements()) {
            node.sql().ifPresent(script -> problems.check(() -> checkScript(script)));
            return withoutAnalysis(Optional.empty());
        }
        Optional<QueryText> written = node.sql().flatMap(sql -> problems.attempt(() -> QueryText.of(sql)));
        return written.flatMap(this::checkQuery).orElseGet(() -> withoutAnalysis(written));
    }

    private Findings withoutAnalysis(Optional<QueryText> written) {
        return new Findings(new StoredColumns(node).described(), Lineage.UNKNOWN, written);
    }

    /** Absent if the query is not to be checked, or cannot be parsed. */
    private Optional<Findings> checkQuery(QueryText written) {
        Optional<Lineage> ofPlainTest = PlainColumnCheck.of(node, templates)
                .filter(test -> node.config().flag("offline_check", true))
                .flatMap(test -> describe(test.subject()).flatMap(test::lineage));
        if (ofPlainTest.isPresent()) {
            return Optional.of(new Findings(countedRows(), ofPlainTest.get(), Optional.of(written)));
        }
        Sql sql = withFiles(new FilesQuery(written.body().resolve(templates::relation)));
        return parse(sql).map(query -> {
            parsed = Optional.of(query);
            Analyses analyses = check(sql, query);
            Analysis<Command.Rows> likely = analyses.likely();
            Description description = columnsOf(analyses);
            Lineage lineage = Lineage.of(likely, sql.text());
            checkContract(analyses.sure());
            return new Findings(description, lineage, Optional.of(written));
        });
    }

    /** The rows of a test that stores none are only counted. */
    private Description countedRows() {
        return Description.of(new Catalog.Table(node.relation(), List.of(), false));
    }

    private Description columnsOf(Analyses analyses) {
        if (node.isTest() && !node.writesRelation()) {
            return countedRows();
        }
        StoredColumns columns = new StoredColumns(node);
        Catalog.Table likely = columns.ofQuery(analyses.likely());
        if (analyses.sure().equals(analyses.likely())) {
            return Description.of(likely);
        }
        return new Description(likely, columns.ofQuery(analyses.sure()));
    }

    /** Checks the query that an incremental model sends once its table exists. */
    public void laterRun(Sql later) {
        problems.attempt(() -> QueryText.of(later).body().resolve(templates::relation))
                .ifPresent(sql -> parse(sql).ifPresent(query -> check(sql, query)));
    }

    /** The other relations that the check asked for, whether or not it found them. */
    public List<RelationName> lookedUp() {
        return List.copyOf(lookedUp);
    }

    private void checkContract(Analysis<Command.Rows> sure) {
        if (node.settings().hasContract()
                && sure.problems().isEmpty()
                && sure.result().complete()) {
            problems.check(() -> Contract.of(node).verify(StoredColumns.selected(sure)));
        }
    }

    private void refuseEphemerals(Sql written) {
        written.slots().stream()
                .map(finished::get)
                .filter(parent -> parent != null && parent.spec() instanceof BuildSpec.Ephemeral)
                .forEach(parent -> problems.error(
                        node.position(),
                        "A " + node.materialization() + " cannot read the ephemeral model " + parent.name() + ".",
                        "Make that a view or a table."));
    }

    /** A script makes tables as it goes, so only its syntax can be checked. */
    private void checkScript(Sql written) {
        refuseEphemerals(written);
        Sql sql = written.resolve(templates::relation);
        Script script = Script.of(sql);
        if (!node.config().flag("offline_check", true)) {
            return;
        }
        for (Part.Request request : script.requests()) {
            try {
                SqlParser.parseRequest(script.text(request));
            } catch (SqlSyntaxException unread) {
                report(sql.position(request.span().start() + unread.offset()), unread);
            }
        }
    }

    private void report(Position position, SqlSyntaxException unread) {
        if (unread.certain()) {
            problems.error(position, unread.getMessage(), (unread.hint().orElse("") + " " + howToTurnOff()).strip());
        } else {
            problems.warning(
                    Topic.OFFLINE_CHECK,
                    position,
                    "This SQL cannot be checked offline. " + unread.getMessage(),
                    "It goes to Teradata as it is written; the local target will refuse it.");
        }
    }

    /**
     * Describes {@code $files} to the analysis. Its fields are unknown until the files are read, except for JSON, which
     * has the one field Payload.
     */
    private Sql withFiles(FilesQuery query) {
        if (!(node.spec() instanceof BuildSpec.External external)) {
            if (query.mentions(Sql.FILES)) {
                problems.error(
                        node.position(),
                        "$files belongs to external models.",
                        "Set materialized to external, with a location and a file_format.");
            }
            return query.sql();
        }
        boolean json = external.files().format() == ObjectStoreSpec.Format.JSON;
        Catalog.Table files = query.files(
                target.schema(),
                json ? List.of(new Catalog.Column(FilesQuery.PAYLOAD, FilesQuery.JSON)) : List.of(),
                json);
        own.put(files.name(), Description.of(files));
        return query.withFilename(json ? Optional.of(List.of(FilesQuery.PAYLOAD)) : Optional.empty())
                .sql();
    }

    private Optional<Query> parse(Sql sql) {
        if (!node.config().flag("offline_check", true) || !node.spec().isOneQuery()) {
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

    private Analyses check(Sql sql, Query query) {
        Analysis<Command.Rows> likely = analyze(query, Description::likely);
        boolean same = likely.relations().stream()
                .allMatch(name -> describe(name)
                        .map(found -> found.likely().equals(found.sure()))
                        .orElse(true));
        Analysis<Command.Rows> sure = same ? likely : analyze(query, Description::sure);
        // All that a macro writes has one position, so a name that it repeats would be reported there twice.
        Set<List<Object>> reported = new HashSet<>();
        for (Problem problem : likely.problems()) {
            if (problem.kind() != Problem.Kind.UNSUPPORTED) {
                Position position = sql.position(problem.offset());
                if (reported.add(List.of(position, problem.message(), isAmong(sure.problems(), problem)))) {
                    report(position, problem, sure.problems());
                }
            }
        }
        if (node.resource().details().test().isEmpty()
                && likely.problems().stream().allMatch(problem -> problem.kind() == Problem.Kind.UNSUPPORTED)) {
            new QueryAdvice(advice(), sql, query, sure).give(parents());
        }
        return new Analyses(likely, sure);
    }

    private Advice advice() {
        return new Advice(node, templates.project(), problems);
    }

    private Map<RelationName, CompiledNode> parents() {
        Map<RelationName, CompiledNode> parents = new HashMap<>();
        node.sql().stream()
                .flatMap(written -> written.slots().stream())
                .map(finished::get)
                .filter(Objects::nonNull)
                .forEach(parent -> parents.put(parent.relation(), parent));
        return parents;
    }

    private void report(Position position, Problem problem, List<Problem> sure) {
        String message = (node.resource().details().test().isPresent() ? "In the test " + node.name() + ": " : "")
                + problem.message();
        if (problem.kind() == Problem.Kind.DOUBTFUL) {
            problems.warning(
                    Topic.OFFLINE_CHECK, position, message, problem.hint().strip());
        } else if (isAmong(sure, problem)) {
            problems.error(position, message, (problem.hint() + " " + howToTurnOff()).strip());
        } else {
            problems.warning(
                    Topic.OFFLINE_CHECK,
                    position,
                    message,
                    (problem.hint()
                                    + " This rests on a source's sample or declared columns, which may not be complete.")
                            .strip());
        }
    }

    private static boolean isAmong(List<Problem> others, Problem problem) {
        return others.stream().anyMatch(other -> other.offset() == problem.offset() && other.code() == problem.code());
    }

    private String howToTurnOff() {
        return "If Teradata takes this, turn the check off with "
                + (node.resource().isOfDbt()
                        ? "{{ config(offline_check=false) }}."
                        : "#config({'offline_check': false}).");
    }

    private Optional<Description> describe(RelationName name) {
        if (own.containsKey(name)) {
            return Optional.of(own.get(name));
        }
        lookedUp.add(name);
        return known.relation(name);
    }

    private Analyzer analyzer(Function<Description, Catalog.Entry> which) {
        return new Analyzer(
                known.catalog(name -> describe(name).map(which).orElse(Catalog.Absent.UNKNOWN)),
                target.schema(),
                node.mode(target));
    }

    private Analysis<Command.Rows> analyze(Query query, Function<Description, Catalog.Entry> which) {
        Analyzer analyzer = analyzer(which);
        if (node.spec() instanceof BuildSpec.View) {
            return analyzer.viewDefinition(query);
        }
        return node.isTest() ? analyzer.query(query) : analyzer.definition(query, List.of());
    }
}
