package io.teradatamodels.migrate.dbt;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.JinjaFile;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.TemplateText;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes plain Jinja as Velocity, and refuses all else with a {@link DiagnosticException} that says why. It takes no
 * condition but those that a first and an incremental run decide, so that comparing these two runs covers every branch.
 */
final class VelocityWriter {
    private final SourceText source;
    private final Compilation project;
    private final VelocityValues values;
    private final TemplateText out = new TemplateText();
    private boolean hasSql;

    private VelocityWriter(SourceText source, Compilation project) {
        this.source = source;
        this.project = project;
        this.values = new VelocityValues(source, project);
    }

    /** The file of a model, a singular test or one snapshot. */
    static String file(SourceText source, Compilation project) {
        VelocityWriter writer = new VelocityWriter(source, project);
        String template = writer.write(JinjaFile.parse(source).tags());
        if (!writer.hasSql) {
            throw new DiagnosticException("Macros write all its SQL.", "");
        }
        return template.strip() + "\n";
    }

    private String write(List<Tag> tags) {
        tags.forEach(tag -> tag(tag, true));
        String template = out.toString();
        if (template.contains("#[[")) {
            throw new DiagnosticException("Its SQL has signs that Velocity would need escaped.", "");
        }
        return template;
    }

    private void tag(Tag tag, boolean atTop) {
        if (tag instanceof Tag.Text text) {
            sql(text);
        } else if (out.inComment()) {
            throw values.refuse(tag.span(), "It has Jinja inside a SQL comment, where Velocity does not run");
        } else if (tag instanceof Tag.Comment comment) {
            out.comment(comment.text());
        } else if (tag instanceof Tag.Output output) {
            print(output.value());
        } else if (tag instanceof Tag.If choice) {
            choice("#if", choice);
        } else if (tag instanceof Tag.For loop
                && loop.filter().isEmpty()
                && loop.otherwise().isEmpty()
                && !loop.recursive()) {
            loop(loop);
        } else if (tag instanceof Tag.Assignment assignment && atTop) {
            out.code(values.set(assignment));
        } else if (tag instanceof Tag.Definition block && block.kind().equals("snapshot")) {
            block.body().forEach(inner -> tag(inner, atTop));
        } else {
            throw values.notPlain(tag.span());
        }
    }

    /** Line breaks that a minus sign removes are kept, since they are the file's layout. */
    private void sql(Tag.Text text) {
        hasSql |= !text.text().isBlank();
        out.sql(layout(text.before())).sql(text.text()).sql(layout(text.after()));
    }

    private String layout(String blanks) {
        return blanks.contains("\n") && !out.inQuotes() ? blanks : "";
    }

    private void choice(String directive, Tag.If choice) {
        out.code(directive + "(" + values.condition(choice.condition()) + ")");
        choice.then().forEach(tag -> tag(tag, false));
        if (choice.otherwise().size() == 1 && choice.otherwise().get(0) instanceof Tag.If next) {
            choice("#elseif", next);
            return;
        }
        if (!choice.otherwise().isEmpty()) {
            out.code("#else");
            choice.otherwise().forEach(tag -> tag(tag, false));
        }
        out.code("#end");
    }

    private void loop(Tag.For loop) {
        values.inLoop(loop, directive -> {
            out.code(directive);
            loop.body().forEach(tag -> tag(tag, false));
            out.code("#end");
        });
    }

    private void print(Term term) {
        if (term instanceof Term.Choice choice) {
            out.code("#if(" + values.condition(choice.condition()) + ")");
            print(choice.then());
            choice.otherwise().ifPresent(otherwise -> {
                out.code("#else");
                print(otherwise);
            });
            out.code("#end");
        } else if (term.text().isPresent()) {
            out.sql(term.text().get());
        } else if (term instanceof Term.Call call) {
            out.code(call.target().path().equals("config") ? config(call) : values.printed(call));
        } else if (term.path().isEmpty()) {
            throw values.notPlain(term.span());
        } else {
            out.code(values.value(term));
        }
    }

    private String config(Term.Call call) {
        List<String> entries = new ArrayList<>();
        for (Term.Argument argument : call.arguments()) {
            if (argument.name().endsWith("database")) {
                throw values.refuse(
                        argument.span(), "dbt-teradata ignores its " + argument.name() + ", and Velocity would not");
            } else if (!argument.name().matches("\\w+")) {
                throw values.notPlain(call.span());
            }
            Object value = values.constant(argument.value());
            entries.add(TemplateText.literal(argument.name()) + ": "
                    + TemplateText.literal(argument.name().endsWith("_hook") ? hooks(value, argument) : value));
        }
        return TemplateText.config(entries);
    }

    /** A hook in a Velocity file is itself Velocity. */
    private Object hooks(Object value, Term.Argument argument) {
        if (value instanceof List<?> hooks) {
            return hooks.stream().map(hook -> hooks(hook, argument)).toList();
        } else if (value instanceof String text) {
            SourceText hook = new SourceText(source.position(argument.span().start()), text);
            return new VelocityWriter(hook, project).write(JinjaFile.parse(hook).tags());
        }
        throw values.notPlain(argument.span());
    }
}
