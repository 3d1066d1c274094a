package io.teradatamodels.migrate.batch.node;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a script's own SQL into a template: its text as it was, with refs for its tables and vars for its variables. */
public final class SqlWriter {
    /** Text that takes the place of a span. */
    public record Edit(Span span, String text) {}

    /**
     * How a table is written in a template.
     *
     * @param alias whether the relation has another name than the SQL calls it by, and so needs that as an alias
     */
    public record Link(String code, boolean alias) {}

    private static final Pattern LOGON = Pattern.compile(
            "(?i)(?:\\.\\s*|\\b)(?:LOGON\\s+\\S*[/,]|LOGDATA\\b|PASSWORD\\s*[=:]).*?(?=\\*/|$)", Pattern.MULTILINE);

    private static final Pattern LOGON_LINE = Pattern.compile("(?im)^(\\s*(?:--|/\\*)?\\s*)\\.LOGON\\b.*?(?=\\*/|$)");

    public final TemplateText template = new TemplateText();
    private final ScriptVariables vars;
    private final Position position;
    private final Function<ScriptTable, Optional<Link>> links;

    public SqlWriter(ScriptVariables vars, Position position, Function<ScriptTable, Optional<Link>> links) {
        this.vars = vars;
        this.position = position;
        this.links = links;
    }

    public SqlWriter text(String text) {
        vars.write(text, position, template);
        return this;
    }

    /** Writes the comments above a step. A logon that was commented out still holds a password, so it is removed. */
    public SqlWriter comments(ScriptStep step) {
        return text(LOGON.matcher(step.comments).replaceAll("(a logon stood here) "));
    }

    public SqlWriter statement(ScriptStep step) {
        return part(step, step.span(), List.of());
    }

    /** A routine's definition as that of {@code $this}. The routines of the project that it calls become refs. */
    public SqlWriter routine(ScriptStep step, Predicate<ScriptTable> isOfProject) {
        Definition.Routine routine = step.as(Definition.Routine.class).orElseThrow();
        text("REPLACE " + Lexer.tokenize(step.text(routine)).get(1).keyword() + " ");
        template.code("$this");
        int copied = routine.name().span().end();
        for (ObjectName called :
                calls(step).filter(name -> isOfProject.test(step.table(name))).toList()) {
            part(step, new Span(copied, called.span().start()), List.of());
            table(step, called, false);
            copied = called.span().end();
        }
        return part(step, new Span(copied, routine.span().end()), List.of()).text(";");
    }

    private static Stream<ObjectName> calls(ScriptStep step) {
        return step.content().stream()
                .flatMap(body -> Stream.concat(
                        body.findAll(Statement.Call.class).stream().map(Statement.Call::procedure),
                        body.findAll(Statement.Execute.class).stream().map(Statement.Execute::macro)))
                .sorted(Comparator.comparingInt(name -> name.span().start()));
    }

    /** The LOCKING modifiers of a statement. */
    public SqlWriter locks(ScriptStep step) {
        step.statement
                .filter(Statement.Locking.class::isInstance)
                .ifPresent(locking -> part(
                        step,
                        new Span(
                                locking.span().start(),
                                step.as(Statement.class).orElseThrow().span().start()),
                        List.of()));
        return this;
    }

    public SqlWriter part(ScriptStep step, Span span, List<Edit> edits) {
        Map<Span, Runnable> changes =
                new TreeMap<>(Comparator.comparingInt(Span::start).thenComparingInt(Span::end));
        Set<ObjectName> bare = step.content().stream()
                .flatMap(whole -> step.read(whole).stream())
                .filter(table -> table.alias().isEmpty())
                .map(TableReference.Table::name)
                .collect(toSet());
        for (ObjectName name : step.names()) {
            changes.put(name.span(), () -> table(step, name, bare.contains(name)));
        }
        edits.forEach(edit -> changes.put(edit.span(), () -> text(edit.text())));
        int copied = span.start();
        for (Map.Entry<Span, Runnable> change : changes.entrySet()) {
            if (change.getKey().start() >= copied && change.getKey().end() <= span.end()) {
                copy(step, copied, change.getKey().start());
                change.getValue().run();
                copied = change.getKey().end();
            }
        }
        copy(step, copied, span.end());
        return this;
    }

    private void table(ScriptStep step, ObjectName name, boolean lacksAlias) {
        Optional<Link> link = links.apply(step.table(name));
        if (link.isEmpty()) {
            text(step.text(name));
            return;
        }
        template.code(link.get().code());
        if (link.get().alias() && lacksAlias) {
            text(" " + step.text(name.name()));
        }
    }

    private void copy(ScriptStep step, int start, int end) {
        String sql = step.request.sql().substring(start, end);
        vars.write(LOGON_LINE.matcher(sql).replaceAll("$1(a logon stood here) "), step.position, template);
    }
}
