package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.project.ConfigKeys;
import io.teradatamodels.project.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What becomes of dbt's config keys. */
final class DbtConfigs {
    static final String MOVED =
            "Config keys that mean nothing to dbt-teradata or to us are under meta, where config.get still finds them.";

    /** Keys that only we give a meaning to. In a dbt project they are the project's own, or another warehouse's. */
    private static final Set<String> ONLY_OURS = Set.of(
            "managed",
            "view_schema",
            "view_grants",
            "tmode",
            "timeout",
            "publish",
            "test_before_publish",
            "on_error",
            "collect_statistics",
            "work_database",
            "offline_check",
            "access_lock",
            "abort_if",
            "location",
            "stage",
            "authorization",
            "pattern",
            "path_pattern",
            "file_format",
            "export",
            "header",
            "quote",
            "null_marker",
            "encoding",
            "decimal_mark",
            "skip_rows",
            "escape",
            "empty_rows",
            "century_break",
            "record_length",
            "allow_short_rows",
            "database",
            "target_database",
            "external");

    private DbtConfigs() {}

    static boolean carriesOver(Kind kind, String written) {
        String key = ConfigKeys.canonical(written);
        return ConfigKeys.exists(kind, key)
                && !ONLY_OURS.contains(key)
                && !(kind == Kind.MODEL && key.matches("where|delimiter"));
    }

    static boolean isHook(String written) {
        return ConfigKeys.canonical(written).matches("(pre|post)_hook|on-run-(start|end)");
    }

    static void moved(ImportReport report, Position position, String key) {
        if (ConfigKeys.canonical(key).equals("sql_header")) {
            report.manual(position, "sql_header has no effect here. Make it a pre_hook.");
        }
        report.changed(MOVED, ConfigKeys.canonical(key));
    }

    /** A call of {@code config} as a directive. */
    static String directive(
            Term.Call call, Kind kind, Translation translation, TermTranslator terms, SourceText source) {
        Position position = source.position(call.span().start());
        Map<String, Term> given = NamedArguments.bind(call, List.of());
        if (given.remove("0") instanceof Term.Entries entries) {
            IntStream.range(0, entries.keys().size())
                    .forEach(i -> given.put(
                            entries.keys()
                                    .get(i)
                                    .text()
                                    .orElseThrow(() -> new NoCounterpartException("a config key that is computed")),
                            entries.values().get(i)));
        } else if (given.size() < call.arguments().size()) {
            throw new NoCounterpartException("a config that is computed as a whole");
        }
        List<String> own = new ArrayList<>();
        List<String> meta = new ArrayList<>();
        given.forEach((key, value) -> {
            if (key.equals("materialized")) {
                value.text().ifPresent(name -> translation.materializations.put(name, position));
            }
            if (!carriesOver(kind, key)) {
                moved(translation.report, position, key);
                meta.add(VelocityCode.entry(key, terms.code(value)));
            } else {
                own.add(VelocityCode.entry(
                        ConfigKeys.canonical(key),
                        terms.code(isHook(key) ? hooks(value, translation, source) : value)));
            }
        });
        if (!meta.isEmpty() && given.containsKey("meta")) {
            return TemplateText.config(own) + "\n"
                    + TemplateText.config(List.of(VelocityCode.entry("meta", VelocityCode.map(meta))));
        } else if (!meta.isEmpty()) {
            own.add(VelocityCode.entry("meta", VelocityCode.map(meta)));
        }
        return TemplateText.config(own);
    }

    /** dbt renders the text of a hook again when it runs, so the Jinja inside it is translated too. */
    private static Term hooks(Term term, Translation translation, SourceText source) {
        UnaryOperator<Term> inner = part -> hooks(part, translation, source);
        if (term instanceof Term.Items items) {
            return new Term.Items(term.span(), items.items().stream().map(inner).toList(), false);
        } else if (term instanceof Term.Entries entries) {
            return new Term.Entries(
                    term.span(),
                    entries.keys(),
                    entries.values().stream().map(inner).toList());
        } else if (term instanceof Term.Choice choice) {
            return new Term.Choice(
                    term.span(), choice.condition(), inner.apply(choice.then()), inner.apply(choice.otherwise()));
        } else if (term instanceof Term.Binary binary) {
            return new Term.Binary(
                    term.span(), binary.operator(), inner.apply(binary.left()), inner.apply(binary.right()));
        } else if (term instanceof Term.Call call
                && call.target().path().matches("before_begin|after_commit|in_transaction")
                && call.arguments().size() == 1) {
            return inner.apply(call.arguments().get(0).value());
        }
        try {
            return term.text()
                    .<Term>map(text -> new Term.Literal(
                            term.span(),
                            translation.hook(
                                    new SourceText(source.position(term.span().start()), text))))
                    .orElse(term);
        } catch (DiagnosticException unread) {
            throw new NoCounterpartException("a hook whose Jinja is put together from pieces");
        }
    }
}
