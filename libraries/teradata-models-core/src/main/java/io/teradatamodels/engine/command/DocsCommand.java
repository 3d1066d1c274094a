package io.teradatamodels.engine.command;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.SourceResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.docs.CatalogReader;
import io.teradatamodels.docs.Drift;
import io.teradatamodels.docs.Findings;
import io.teradatamodels.docs.Site;
import io.teradatamodels.docs.TargetCatalog;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.backlog.ResultFiles;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code docs}: reads the catalog if it can, and writes the site. */
public record DocsCommand(
        ProjectSource source,
        ProjectCompiler compiler,
        Logons logons,
        LoggedWork work,
        ResultFiles files,
        Console console) {
    private static final int SHOWN_ROWS = 5;

    /** Gives the site's first page. With {@code includeRows}, the values that tests failed on appear in the site. */
    public Path run(Path folder, boolean includeRows) {
        Compilation compilation = compiler.compile();
        Findings findings = findings(includeRows);
        Path artifacts = source.invocation().folders().work();
        Path page = FolderLock.call(artifacts, () -> {
            findings.catalog().write(artifacts, compilation.run(), source.secrets());
            return new Site(compilation, findings, source.secrets()).write(folder);
        });
        console.info("Docs: " + page.toAbsolutePath());
        return page;
    }

    private Findings findings(boolean includeRows) {
        Compilation compilation = compiler.compile();
        Path artifacts = source.invocation().folders().work();
        String target = source.target().name();
        Optional<RunResults> run = files.lastResults();
        Map<String, List<List<@Nullable String>>> rows = new HashMap<>();
        Map<String, Drift> drift = new HashMap<>();
        TargetCatalog catalog = new TargetCatalog(Map.of());
        String notice = "";
        if (logons.hasNoDatabase()) {
            notice = "Nothing is built on '" + target + "' yet, so types come from analysis alone.";
        } else {
            try (Warehouse warehouse = logons.open()) {
                catalog = work.read(warehouse, "catalog", session -> {
                    run.filter(last -> includeRows && last.target().equals(target))
                            .ifPresent(last -> rows.putAll(failingRows(last, warehouse, session)));
                    drift.putAll(Drift.read(compilation, warehouse.ledger(), session));
                    return new CatalogReader(session).read(compilation.nodes().values());
                });
            } catch (DiagnosticException unreachable) {
                console.warn(unreachable.diagnostics().get(0).message());
                notice = "The target '" + target + "' could not be read, so types come from analysis alone.";
            }
        }
        if (!notice.isEmpty()) {
            console.info(notice);
        }

        return new Findings(
                catalog,
                notice,
                drift,
                run,
                files.lastUnitResults(),
                SourceResults.read(artifacts),
                Optional.of(rows).filter(asked -> includeRows));
    }

    /** By the id of each test that failed or warned. Rows that were never published are only where a test stored them. */
    private Map<String, List<List<@Nullable String>>> failingRows(
            RunResults run, Warehouse warehouse, Session session) {
        Set<String> failed = run.entries().stream()
                .filter(entry -> entry.status() == Status.FAIL || entry.status() == Status.WARN)
                .map(RunResults.Entry::id)
                .collect(toSet());
        Introspection target = new SessionIntrospection(session, warehouse.dictionary());
        Map<String, List<List<@Nullable String>>> rows = new HashMap<>();
        for (CompiledNode test : compiler.compile().nodes().values()) {
            if (!failed.contains(test.id())) {
                continue;
            }
            try {
                rows.put(test.id(), new FirstRows(failuresQuery(test, target), SHOWN_ROWS).read(session));
            } catch (RequestFailure failure) {
                failure.throwUnless(ErrorCode.NO_SUCH_OBJECT);
            }
        }
        return rows;
    }

    private String failuresQuery(CompiledNode test, Introspection target) {
        if (test.failureStore().isPresent()) {
            return "SELECT * FROM " + test.relation().quoted();
        }
        Renderer renderer = compiler.compile().renderer();
        return renderer.resolve(renderer.query(test, false, target).request());
    }
}
