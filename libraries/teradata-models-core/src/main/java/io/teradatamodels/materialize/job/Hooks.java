package io.teradatamodels.materialize.job;

import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Language;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A node's hooks. One that is marked as part of the transaction, and only changes rows, waits for the node's own change. */
public final class Hooks {
    private final TargetRelation target;
    private final JobTemplates templates;
    private final NodeLedger ledger;
    private final AppendOnce appendOnce;
    private final WorkObjects work;
    private final Session session;
    private final Consumer<String> scriptRunner;
    private final Name defaultDatabase;

    private final List<String> waiting = new ArrayList<>();
    private final Set<Hook> done = new HashSet<>();
    private boolean skipsDeletions;

    /** {@code scriptRunner} sends a hook's SQL, which may hold BTEQ's commands. */
    public Hooks(
            TargetRelation target,
            JobTemplates templates,
            NodeLedger ledger,
            AppendOnce appendOnce,
            WorkObjects work,
            Session session,
            Consumer<String> scriptRunner,
            Name defaultDatabase) {
        this.target = target;
        this.templates = templates;
        this.ledger = ledger;
        this.appendOnce = appendOnce;
        this.work = work;
        this.session = session;
        this.scriptRunner = scriptRunner;
        this.defaultDatabase = defaultDatabase;
    }

    public void before() {
        for (Hook hook : target.settings().hooks().before()) {
            String sql = templates.render(hook.template());
            if (skipsDeletions && deletesRows(sql)) {
                continue;
            }
            if (hook.transaction() && Scripts.isRowChange(sql)) {
                waiting.add(session.admit(sql));
            } else {
                run(sql);
            }
        }
    }

    /** Whether a pre-hook deletes rows of the node's own table. */
    public boolean deletesRowsFirst() {
        return target.settings().hooks().before().stream()
                .anyMatch(hook -> deletesRows(
                        Language.isJinja(hook.template().start())
                                ? templates.foresee(hook).orElse("")
                                : templates.render(hook.template())));
    }

    /** Whether a hook commits with the node's rows or deletes some, as one does that empties a queue which the node has read. */
    public boolean mayRelyOnTheRows() {
        return wantTransaction()
                || postHooks().stream()
                        .flatMap(hook -> accesses(templates.foresee(hook).orElse("")))
                        .anyMatch(access -> access.equals(new Access("DELETE", access.object())));
    }

    /** Makes {@link #before} pass over the pre-hooks that delete rows of the node's own table. */
    public void skipDeletions() {
        skipsDeletions = true;
    }

    private boolean deletesRows(String hook) {
        return accesses(hook).anyMatch(new Access("DELETE", target.name())::equals);
    }

    private Stream<Access> accesses(String hook) {
        return requests(hook)
                .flatMap(request -> Scripts.parse(request).orElse(List.of()).stream())
                .flatMap(statement -> Access.of(statement, defaultDatabase).stream());
    }

    private Stream<String> requests(String hook) {
        Script script = Script.of(Sql.of(new SourceText(target.node().position(), ""), hook));
        return script.requests().stream().map(script::text);
    }

    /** The statements by which the post-hooks will alter or index the node's own table. */
    public List<String> laterAlterations() {
        return postHooks().stream()
                .flatMap(hook -> requests(templates.foresee(hook).orElse("")))
                .flatMap(request -> Scripts.parse(request).orElse(List.of()).stream()
                        .filter(this::altersOwnTable)
                        .map(statement -> statement.span().of(request)))
                .toList();
    }

    private boolean altersOwnTable(Statement statement) {
        if (statement instanceof Definition.CreateIndex create) {
            return create.table().qualified(defaultDatabase).equals(target.name());
        }
        return statement instanceof Definition.AlterTable alter
                && alter.name().qualified(defaultDatabase).equals(target.name());
    }

    /** Takes the place of {@link #before} where an earlier run has committed the rows. The post-hooks that it ran are not repeated. */
    public void resume() {
        postHooks().stream().filter(appendOnce::hasRun).forEach(done::add);
    }

    /** The requests of the pre-hooks that {@link #before} has kept back. */
    public List<String> waiting() {
        return List.copyOf(waiting);
    }

    public boolean wantTransaction() {
        return !waiting.isEmpty() || postHooks().stream().anyMatch(Hook::transaction);
    }

    /**
     * Sends changes to the target's rows as one request, with the hooks that commit with them and the node's entry in the ledger.
     * Gives the changes' own counts.
     */
    public List<Long> commitWith(List<String> changes) {
        Set<Hook> included = new HashSet<>();
        List<String> request = new ArrayList<>();
        waiting.forEach(sql -> request.addAll(Scripts.statements(sql)));
        int first = request.size();
        request.addAll(changes);
        for (Hook hook : postHooks()) {
            String sql = hook.transaction() && !done.contains(hook) ? templates.render(hook.template()) : "";
            if (Scripts.isRowChange(sql)) {
                request.addAll(Scripts.statements(session.admit(sql)));
                included.add(hook);
            }
        }
        appendOnce.include(included);
        List<Long> counts = ledger.commit(request).subList(first, first + changes.size());
        waiting.clear();
        done.addAll(included);
        return counts;
    }

    /** Runs the waiting pre-hooks on their own, for a publication by DDL, which can share no transaction. */
    public void flush() {
        waiting.forEach(this::run);
        waiting.clear();
    }

    /** Forgets the waiting pre-hooks, where there turned out to be no change for them to commit with. */
    public void dropWaiting() {
        waiting.clear();
    }

    public void after() {
        after(hook -> List.of());
    }

    /** {@code records} gives the statements that note a hook as run, and is asked just before that hook is. */
    public void after(Function<Hook, List<String>> records) {
        flush();
        for (Hook hook : pending()) {
            String sql = templates.render(hook.template());
            List<String> all = new ArrayList<>(records.apply(hook));
            Optional<LedgerEntry> entry = appendOnce.after(hook);
            entry.ifPresent(changed -> all.addAll(ledger.amendment(changed)));
            Scripts.runAndRecord(session, sql, all, this::run);
            entry.ifPresent(ledger::noteAmended);
        }
    }

    /** The post-hooks that are still to run. */
    public List<Hook> pending() {
        return postHooks().stream().filter(hook -> !done.contains(hook)).toList();
    }

    /** Takes the post-hooks with some digests as run. */
    public void skip(Set<String> digests) {
        postHooks().stream().filter(hook -> digests.contains(digest(hook))).forEach(done::add);
    }

    /** What the ledger and the journal know a hook by. */
    public static String digest(Hook hook) {
        return AppendOnce.digest(StringUtils.normalizeSpace(hook.template().content()));
    }

    public void onError(int code, String message) {
        Map<String, Object> variables = Map.of("error", Map.of("code", code, "message", message));
        target.settings().hooks().onError().forEach(hook -> run(templates.render(hook.template(), variables)));
    }

    private List<Hook> postHooks() {
        return target.settings().hooks().after();
    }

    private void run(String sql) {
        scriptRunner.accept(sql);
        if (Scripts.mayDefine(sql)) {
            work.refresh();
        }
    }
}
