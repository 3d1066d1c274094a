package io.teradatamodels.materialize;

import io.teradatamodels.project.Hook;
import io.teradatamodels.sql.syntax.SqlParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A node's hooks. One that is marked as part of the transaction, and only changes rows, waits for the node's own change. */
public final class Hooks {
    private final Job job;
    private final List<String> waiting = new ArrayList<>();
    private final Set<Hook> done = new HashSet<>();

    Hooks(Job job) {
        this.job = job;
    }

    void before() {
        for (Hook hook : job.config().hooks("pre_hook")) {
            String sql = job.render(hook.template(), Map.of());
            if (hook.transaction() && Scripts.isRowChange(sql)) {
                waiting.add(job.session().admit(sql));
            } else {
                run(sql);
            }
        }
    }

    boolean wantTransaction() {
        return !waiting.isEmpty() || job.config().hooks("post_hook").stream().anyMatch(Hook::transaction);
    }

    /** Sends changes to the target's rows as one request, between the hooks that commit with them. Gives the changes' own counts. */
    public List<Long> commitWith(List<String> changes) {
        Set<Hook> included = new HashSet<>();
        List<String> request = new ArrayList<>();
        waiting.forEach(sql -> request.addAll(statements(sql)));
        int first = request.size();
        request.addAll(changes);
        for (Hook hook : job.config().hooks("post_hook")) {
            String sql = hook.transaction() && !done.contains(hook) ? job.render(hook.template(), Map.of()) : "";
            if (Scripts.isRowChange(sql)) {
                request.addAll(statements(job.session().admit(sql)));
                included.add(hook);
            }
        }
        List<Long> counts = job.session().execute(request).subList(first, first + changes.size());
        waiting.clear();
        done.addAll(included);
        return counts;
    }

    /** Runs what still waits, where publishing is DDL and so can share no transaction. */
    public void flush() {
        waiting.forEach(this::run);
        waiting.clear();
    }

    void after() {
        flush();
        job.config().hooks("post_hook").stream()
                .filter(hook -> !done.contains(hook))
                .forEach(hook -> run(job.render(hook.template(), Map.of())));
    }

    void onError(int code, String message) {
        job.config()
                .hooks("on_error")
                .forEach(hook ->
                        run(job.render(hook.template(), Map.of("error", Map.of("code", code, "message", message)))));
    }

    private static List<String> statements(String sql) {
        return SqlParser.parseRequest(sql).stream()
                .map(statement -> statement.span().of(sql))
                .toList();
    }

    private void run(String sql) {
        job.runScript(sql);
        if (Scripts.mayDefine(sql)) {
            job.work().refresh();
        }
    }
}
