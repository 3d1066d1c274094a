package io.teradatamodels.spec;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.files.DatePattern;
import io.teradatamodels.files.FileFormat;
import io.teradatamodels.files.Trailer;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.LoadSpec.Action;
import io.teradatamodels.spec.LoadSpec.Operator;
import io.teradatamodels.sql.types.Name;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Reads a load's keys, and fails if they do not suit each other. */
public record LoadReader(Resource resource, Config config) {
    private static final int BATCH_ROWS = 1000;
    private static final List<String> TRAILER_KEYS = List.of("prefix", "rows", "sums", "widths");

    LoadSpec spec() {
        Action action = choice(Action.class, "action", Action.INSERT);
        Operator operator =
                choice(Operator.class, "operator", action == Action.REPLACE ? Operator.LOAD : Operator.UPDATE);
        FileSettings file = new FileSettingsReader(resource, config).settings();
        LoadSpec load = new LoadSpec(
                operator,
                action,
                action == Action.REPLACE || config.flag("full_refresh", false),
                config.names("key"),
                landing(),
                file,
                config.get("trailer").map(written -> trailer(written, file.format())),
                choice(LoadSpec.ExtraColumns.class, "extra_columns", LoadSpec.ExtraColumns.FAIL),
                config.flag("allow_empty", false),
                rejects(operator, action),
                new LoadSpec.Pace(
                        Math.max(1, config.get("batch_rows").map(Value::count).orElse(BATCH_ROWS)),
                        config.get("rows_per_second").map(Value::count).filter(rate -> rate > 0)),
                tables(),
                written());
        check(load);
        return load;
    }

    /** Warns of the keys in the load's own file that its other settings leave without effect. */
    public void warnOfIdleKeys(LoadSpec load, Problems problems) {
        if (!load.streams()) {
            idle(problems, "it is for the operator stream", "batch_rows", "rows_per_second");
        }
        if (!load.rebuilds()) {
            idle(problems, "this load changes its table in place", "publish");
        }
        if (!load.action().matchesRows()) {
            idle(problems, "this load only inserts", "mark_missing_rows", "mark_extra_rows");
        }
        boolean mayBeFixed = load.landing().patterns().stream()
                .anyMatch(pattern -> !StringUtils.containsAny(pattern.content(), "*?"));
        if (load.action().matchesRows() && !mayBeFixed) {
            idle(problems, "this load takes a repeated file anyway", "repeat_files");
        }
        if (load.file().columns().stream()
                .noneMatch(column ->
                        column.vardate().in().filter(DatePattern::hasShortYear).isPresent())) {
            idle(problems, "no column has a format_in with YY", "century_break");
        }
        if (load.file().format().layout() instanceof FileFormat.Separated) {
            idle(problems, "it is for fixed widths", "allow_short_rows");
        }
    }

    private void idle(Problems problems, String reason, String... keys) {
        for (String key : keys) {
            config.own(key)
                    .ifPresent(value -> problems.warning(
                            Topic.NO_EFFECT, value.keyPosition(), "'" + key + "' has no effect: " + reason + ".", ""));
        }
    }

    private void check(LoadSpec load) {
        Position operator = config.get("operator").map(Value::position).orElse(resource.position());
        if (load.landing().patterns().isEmpty()) {
            throw new DiagnosticException(
                    resource.position(),
                    "The load " + resource.name() + " needs 'files'.",
                    "Write files: landing/" + resource.name() + "_*.csv");
        }
        if (load.action().matchesRows() && load.key().isEmpty()) {
            throw new DiagnosticException(
                    resource.position(),
                    "The action " + load.action().word() + " needs a key.",
                    "Name the columns that find a row, as in key: [order_id].");
        }
        if (load.operator() == Operator.LOAD && load.action().matchesRows()) {
            throw new DiagnosticException(
                    operator,
                    "The operator load only fills an empty table, so it cannot "
                            + load.action().word() + ".",
                    "Use the operator update or stream.");
        }
        if (load.streams() && load.rebuilds()) {
            throw new DiagnosticException(
                    operator,
                    "The operator stream changes a table in place, so it cannot replace one.",
                    "Use the operator load.");
        }
    }

    private LoadSpec.Landing landing() {
        return new LoadSpec.Landing(
                config.get("files").map(Value::list).orElse(List.of()).stream()
                        .map(Value::source)
                        .toList(),
                config.text("ready_suffix"),
                config.get("archive").filter(folder -> !folder.text().isBlank()).map(Value::source),
                config.flag("allow_no_files", false),
                repeatable());
    }

    private List<String> repeatable() {
        return config.get("repeat_files")
                .filter(Value::isList)
                .map(Value::texts)
                .orElseGet(() -> config.flag("repeat_files", false) ? List.of("*") : List.of());
    }

    private LoadSpec.Rejects rejects(Operator operator, Action action) {
        String limit = config.word("error_limit", "0");
        long mostRejects = limit.equals("unlimited") ? Long.MAX_VALUE : Long.parseLong(limit);
        String extraByDefault = operator == Operator.STREAM ? "both" : "none";
        String change = action == Action.DELETE ? "delete" : "update";
        return new LoadSpec.Rejects(
                mostRejects,
                marks("mark_duplicate_rows", "both", "insert"),
                marks("mark_duplicate_rows", "both", "update"),
                marks("mark_missing_rows", "both", change),
                marks("mark_extra_rows", extraByDefault, change));
    }

    private boolean marks(String key, String otherwise, String change) {
        return List.of("both", change).contains(config.word(key, otherwise));
    }

    private LoadSpec.Tables tables() {
        return new LoadSpec.Tables(
                config.text("log_table"),
                config.text("log_database"),
                config.text("error_table_1"),
                config.text("error_table_2"),
                config.text("error_database"),
                config.text("work_table"),
                config.flag("drop_tables", false));
    }

    private static Trailer trailer(Value written, FileFormat format) {
        written.map().forEach((key, value) -> Value.of(value.keyPosition(), key).choice(TRAILER_KEYS));
        Value prefix = written.require("prefix");
        if (prefix.text().isBlank()) {
            throw new DiagnosticException(
                    prefix.position(), "A trailer's prefix cannot be empty.", "Write how its first field starts.");
        }
        List<Integer> widths = written.list("widths").stream().map(Value::count).toList();
        if (!widths.isEmpty() && format.layout() instanceof FileFormat.Separated) {
            throw new DiagnosticException(
                    written.require("widths").position(), "Only the trailer of a file of fixed widths has widths.", "");
        }
        Map<Name, Integer> sums = new LinkedHashMap<>();
        written.get("sums")
                .ifPresent(all -> all.map().forEach((column, field) -> sums.put(new Name(column), fieldNumber(field))));
        return new Trailer(prefix.text(), written.get("rows").map(LoadReader::fieldNumber), sums, widths);
    }

    private static int fieldNumber(Value written) {
        if (written.count() == 0) {
            throw new DiagnosticException(written.position(), "A trailer's fields are numbered from 1.", "");
        }
        return written.count();
    }

    private String written() {
        return List.of(
                        new TreeMap<>(config.plain()),
                        resource.details().columns().stream()
                                .map(column -> column.written().plainMap())
                                .toList())
                .toString();
    }

    private <E extends Enum<E>> E choice(Class<E> choices, String key, E otherwise) {
        return config.text(key)
                .map(word -> Enum.valueOf(choices, word.toUpperCase(Locale.ROOT)))
                .orElse(otherwise);
    }
}
