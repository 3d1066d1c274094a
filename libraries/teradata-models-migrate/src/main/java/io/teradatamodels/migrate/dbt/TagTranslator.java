package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Translates the tags of one template, or of one macro. */
final class TagTranslator {
    private final Translation translation;
    private final SourceText source;
    private final String owner;
    private final Kind kind;
    private final TemplateText out;
    private final JinjaVariables variables;
    private final TermTranslator terms;
    private OutputEnding ending = OutputEnding.START;
    /**
     * Blanks that Jinja trims are kept, for the layout's sake, where they cannot change the SQL. This is the least safe
     * ending after which they may stay, or null if they never may.
     */
    private @Nullable OutputEnding blanksMayFollow = OutputEnding.SEPARATOR;

    /** Whether the output after the current tag starts with a blank, or with a character that a blank cannot affect. */
    private boolean blankFollows = true;

    TagTranslator(
            Translation translation, SourceText source, String owner, Kind kind, List<Tag> body, TemplateText out) {
        this.translation = translation;
        this.source = source;
        this.owner = owner;
        this.kind = kind;
        this.out = out;
        this.variables = new JinjaVariables(body);
        this.terms = new TermTranslator(translation, source, owner, variables, out);
    }

    static void define(Translation translation, MacroIndex.Macro macro, TemplateText out) {
        TagTranslator inner = new TagTranslator(
                translation,
                macro.source(),
                macro.owner(),
                macro.isTest() ? Kind.TEST : Kind.MODEL,
                macro.definition().body(),
                out);
        // A caller may take a macro's text apart or put it in quotes, so a blank after a comma could matter here.
        inner.blanksMayFollow = OutputEnding.BLANK;
        inner.attempt(macro.definition(), () -> new MacroHeader(macro, inner.terms, out).write());
        inner.tags(macro.definition().body());
        if (macro.definition().span().of(macro.source().content()).contains("\n")
                && !out.endsLine()
                && !out.inQuotes()) {
            out.sql("\n");
        }
        out.endMacro();
    }

    void tags(List<Tag> tags) {
        for (int i = 0; i < tags.size(); i++) {
            Tag tag = tags.get(i);
            OutputEnding before = ending;
            List<Tag> rest = tags.subList(i + 1, tags.size());
            // Velocity has no continue, so what follows one goes into the other branch.
            if (tag instanceof Tag.If choice
                    && choice.otherwise().isEmpty()
                    && choice.then().stream().anyMatch(TagTranslator::isContinue)) {
                tags(List.of(new Tag.If(
                        tag.span(),
                        choice.condition(),
                        choice.then().stream()
                                .takeWhile(inner -> !isContinue(inner))
                                .toList(),
                        rest)));
                return;
            }
            boolean outer = blankFollows;
            blankFollows = OutputEnding.opens(rest, openers(), outer)
                    && (!(tag instanceof Tag.For loop) || OutputEnding.opens(loop.body(), openers(), true));
            attempt(tag, () -> tag(tag, rest));
            blankFollows = outer;
            ending = before.after(List.of(tag));
        }
    }

    private static boolean isContinue(Tag tag) {
        return tag instanceof Tag.Jump jump && jump.word().equals("continue");
    }

    private void attempt(Tag tag, Runnable work) {
        try {
            work.run();
        } catch (NoCounterpartException unconverted) {
            translation.report.manual(
                    source.position(tag.span().start()),
                    "There is no counterpart for " + unconverted.getMessage()
                            + ". Rewrite it at its #todo, which fails when it is reached.");
            out.code(TemplateText.todo("Rewrite " + unconverted.getMessage() + "."))
                    .comment(
                            tag instanceof Tag.Definition
                                    ? ""
                                    : " " + tag.span().of(source.content()) + " ");
        }
    }

    private void tag(Tag tag, List<Tag> rest) {
        if (tag instanceof Tag.Text text) {
            out.sql((mayKeepBlanks(OutputEnding.opens(List.of(text), openers(), blankFollows)) ? text.before() : "")
                    + text.text());
            ending = ending.after(text.text());
            out.sql(mayKeepBlanks(blankFollows) ? text.after() : "");
        } else if (tag instanceof Tag.Comment comment) {
            out.comment(comment.text());
        } else if (tag instanceof Tag.Output output) {
            output(output.value(), rest);
        } else if (tag instanceof Tag.Do action) {
            act(action.value());
        } else if (tag instanceof Tag.If choice) {
            condition(choice);
        } else if (tag instanceof Tag.For loop) {
            OutputEnding before = ending;
            new LoopTranslator(loop, terms, out).write(body -> {
                ending = before.leastSafe(before.after(loop.body()));
                shadow(body);
                tags(body);
            });
        } else if (tag instanceof Tag.Assignment assignment) {
            assign(assignment.targets(), assignment.value());
        } else if (tag instanceof Tag.Capture capture) {
            // The body may read the variable's old value, so a new one gets its name only afterwards.
            capture(
                    variables.isOwn(capture.name()) || JinjaVariables.reads(capture.body(), capture.name()) == 0
                            ? variables.assign(capture.name(), VelocityCode.Type.TEXT)
                            : variables.fresh(capture.name()),
                    capture.body(),
                    capture.name());
        } else if (tag instanceof Tag.Scope scope) {
            variables.within(() -> {
                shadow(scope.body());
                tags(scope.body());
            });
        } else if (tag instanceof Tag.CallBlock block) {
            callBlock(block);
        } else if (tag instanceof Tag.Definition definition && definition.kind().equals("macro")) {
            define(translation, translation.macros.add(owner, definition, source), out);
        } else if (tag instanceof Tag.Jump jump && jump.word().equals("break")) {
            out.code("#break");
        } else {
            throw new NoCounterpartException("this tag in this place");
        }
    }

    private String openers() {
        return blanksMayFollow == OutputEnding.SEPARATOR ? " \t\n,)" : " \t\n";
    }

    private boolean mayKeepBlanks(boolean followed) {
        return blanksMayFollow != null
                && (followed || ending.compareTo(blanksMayFollow) <= 0)
                && !out.inQuotes()
                && !out.inComment();
    }

    /**
     * Gives a loop's body its own copy of each outer variable that it sets. In Jinja, such a change is gone at the end
     * of each turn.
     */
    private void shadow(List<Tag> body) {
        JinjaVariables.assigned(body).stream()
                .distinct()
                .filter(name -> !variables.isOwn(name))
                .forEach(name -> variables
                        .find(name)
                        .ifPresent(outer -> set(variables.assign(name, VelocityCode.Type.ANY), outer)));
    }

    private void output(Term value, List<Tag> rest) {
        if (value.text().isPresent()) {
            out.sql(value.text().get());
        } else if (value instanceof Term.Choice choice) {
            branches(choice, side -> output(side, rest));
        } else if (value.findAll(Term.Member.class).stream()
                        .anyMatch(member -> CallTranslator.CHANGES.containsKey(member.name()))
                && !(value instanceof Term.Member)) {
            act(value.findAll(Term.Call.class).stream()
                    .findFirst()
                    .map(Term.class::cast)
                    .orElse(value));
        } else if (value instanceof Term.Call call && call.target().path().equals("config")) {
            out.code(DbtConfigs.directive(call, kind, translation, terms, source));
        } else if (value instanceof Term.Call call
                && call.target().path().equals("return")
                && call.arguments().size() == 1
                && call.arguments().get(0).value() instanceof Term.Choice choice) {
            branches(choice, side -> out.code(VelocityCode.directive("return", List.of(terms.code(side)))));
        } else if (value instanceof Term.Call call
                && call.target().path().equals("caller")
                && !call.arguments().isEmpty()) {
            set(
                    "$caller_arguments",
                    VelocityCode.list(
                            terms.codes(NamedArguments.bind(call, List.of()).values())));
            out.code("$bodyContent");
        } else if (out.inComment() && hasNoEffectInComment(value)) {
            out.sql(value instanceof Term.Call call ? call.span().of(source.content()) : "$" + value.path());
        } else if (!(value instanceof Term.Call call) || !printCall(call, rest)) {
            VelocityCode code = terms.code(value);
            out.code(
                    switch (code.type()) {
                        case FLAG, LIST, MAP ->
                            VelocityCode.helper("string", code).text();
                        case MAYBE -> "$!" + code.reference().substring(1);
                        default -> code.reference();
                    });
        }
    }

    /** Whether printing a value into an SQL comment does nothing. A ref after "depends_on" does: it orders the run. */
    private boolean hasNoEffectInComment(Term value) {
        String line = StringUtils.substringAfterLast(
                "\n" + source.content().substring(0, value.span().start()), '\n');
        return !value.path().isEmpty()
                || (value instanceof Term.Call call
                        && call.target().path().matches("ref|source|var")
                        && !line.toLowerCase(Locale.ROOT).contains("depend"));
    }

    private boolean printCall(Term.Call call, List<Tag> rest) {
        Optional<String> directive = terms.calls().directive(call);
        directive.ifPresent(out::code);
        Optional<CallTranslator.MacroCall> macro =
                directive.isPresent() ? Optional.empty() : terms.calls().macro(call, Optional.empty());
        macro.ifPresent(found -> printMacroCall(found, rest));
        return directive.isPresent() || macro.isPresent();
    }

    /** Our macros lose the blanks at their ends. If such a blank was all that parted two words, one is put back. */
    private void printMacroCall(CallTranslator.MacroCall call, List<Tag> rest) {
        List<Tag> body = call.definition()
                .filter(own -> !out.inQuotes())
                .map(own -> own.definition().body())
                .orElse(List.of());
        if (ending == OutputEnding.WORD && startsBlank(body)) {
            out.sql(" ");
        }
        out.code(VelocityCode.directive(call.name(), call.arguments()));
        boolean separatorFollows = !rest.isEmpty()
                && rest.get(0) instanceof Tag.Text text
                && Strings.CS.startsWithAny(text.text(), ",", ")");
        if (OutputEnding.WORD.after(body) == OutputEnding.BLANK && !startsBlank(rest) && !separatorFollows) {
            out.sql(" ");
        }
    }

    private static boolean startsBlank(List<Tag> tags) {
        return !tags.isEmpty()
                && tags.get(0) instanceof Tag.Text text
                && text.text().matches("(?s)\\s.*");
    }

    private void act(Term value) {
        if (value instanceof Term.Choice choice) {
            branches(choice, this::act);
        } else if (value instanceof Term.Call call && call.target().path().equals("config")) {
            output(value, List.of());
        } else if (value instanceof Term.Call call
                && call.target() instanceof Term.Member method
                && method.name().matches("sort|reverse")) {
            assign(
                    List.of(method.target()),
                    new Term.Filter(value.span(), method.target(), method.name(), call.arguments()));
        } else if (!(value instanceof Term.Literal)) {
            out.code((value instanceof Term.Call call && !call.target().path().equals("var")
                            ? terms.calls().directive(call)
                            : Optional.<String>empty())
                    .map(directive -> directive.replaceFirst("(?s)^#((ref|source)\\(.*)", "#do(\\$project.$1)"))
                    .orElseGet(() -> VelocityCode.directive("do", List.of(terms.code(value)))));
        }
    }

    private void branches(Term.Choice choice, Consumer<Term> side) {
        out.code("#if(" + terms.condition(choice.condition()).text() + ")");
        attempt(new Tag.Do(choice.then().span(), choice.then()), () -> side.accept(choice.then()));
        if (hasElse(choice)) {
            out.code("#else");
            attempt(new Tag.Do(choice.otherwise().span(), choice.otherwise()), () -> side.accept(choice.otherwise()));
        }
        out.code("#end");
    }

    private void condition(Tag.If first) {
        List<Tag.If> chain = Stream.iterate(
                        first,
                        Objects::nonNull,
                        choice -> choice.otherwise().size() == 1
                                        && choice.otherwise().get(0) instanceof Tag.If next
                                ? next
                                : null)
                .toList();
        List<String> tests = new ArrayList<>(
                List.of("#if(" + terms.condition(first.condition()).text() + ")"));
        for (Tag.If later : chain.subList(1, chain.size())) {
            VelocityCode test = terms.withoutHoisting(() -> terms.condition(later.condition()));
            tests.add("#elseif(" + test.text() + ")");
        }
        JinjaVariables.assigned(List.of(first)).stream()
                .distinct()
                .filter(name -> variables.find(name).isEmpty()
                        && !JinjaVariables.alwaysAssign(List.of(first), name)
                        && variables.isReadOutside(name, first))
                .forEach(name -> set(variables.assign(name, VelocityCode.Type.MAYBE), VelocityCode.NONE));
        OutputEnding before = ending;
        for (int i = 0; i < chain.size(); i++) {
            out.code(tests.get(i));
            tags(chain.get(i).then());
            ending = before;
        }
        List<Tag> otherwise = chain.get(chain.size() - 1).otherwise();
        if (!otherwise.isEmpty()) {
            out.code("#else");
            tags(otherwise);
        }
        out.code("#end");
    }

    private void assign(List<Term> targets, Term value) {
        Term target = targets.get(0);
        if (targets.size() > 1) {
            VelocityCode whole = terms.code(value);
            String parts = variables.fresh("parts");
            set(parts, whole.iterable());
            IntStream.range(0, targets.size())
                    .forEach(i -> set(
                            variables.assign(targets.get(i).path(), VelocityCode.Type.ANY),
                            VelocityCode.of(parts + "[" + i + "]", VelocityCode.Type.ANY)));
        } else if (value instanceof Term.Choice choice) {
            branches(withElse(choice), side -> assign(targets, side));
        } else if (value instanceof Term.Call call
                && call.target() instanceof Term.Member method
                && CallTranslator.CHANGES.containsKey(method.name())
                && !method.name().equals("setdefault")) {
            act(value);
        } else {
            VelocityCode code = terms.code(value);
            set(
                    target instanceof Term.Variable variable
                            ? variables.assign(variable.name(), code.type())
                            : terms.code(target).text(),
                    code);
        }
    }

    /** With no else, Jinja assigns the empty text, so that branch must be written too. */
    private static Term.Choice withElse(Term.Choice choice) {
        if (hasElse(choice)) {
            return choice;
        }
        int end = choice.span().end();
        return new Term.Choice(
                choice.span(), choice.condition(), choice.then(), new Term.Literal(new Span(end, end), ""));
    }

    /** For an inline if with no else, the parser makes up one that starts where the whole expression does. */
    private static boolean hasElse(Term.Choice choice) {
        return choice.otherwise().span().start() != choice.span().start();
    }

    private void set(String variable, VelocityCode value) {
        out.code("#set(" + variable + " = " + value.text() + ")");
    }

    private void capture(String variable, List<Tag> body, String name) {
        OutputEnding outer = blanksMayFollow;
        blanksMayFollow = null;
        out.code("#capture(" + variable + ")");
        variables.within(() -> tags(body));
        out.code("#end");
        blanksMayFollow = outer;
        if (!variables.isOwn(name)) {
            variables.define(name, VelocityCode.of(variable, VelocityCode.Type.TEXT));
        }
    }

    private void callBlock(Tag.CallBlock block) {
        Term.Call call = block.call();
        if (call.target().path().equals("statement")) {
            String name = Optional.ofNullable(
                            NamedArguments.bind(call, List.of("name")).get("name"))
                    .flatMap(Term::text)
                    .orElse("main");
            String stem = "statement_" + name.replaceAll("\\W", "_");
            String sql = variables.fresh(stem + "_sql");
            capture(sql, block.body(), sql);
            VelocityCode table = variables
                    .find("statement " + name)
                    .orElseGet(() -> VelocityCode.of(variables.fresh(stem), VelocityCode.Type.LIST));
            variables.define("statement " + name, table);
            set(table.text(), VelocityCode.of("$db.table(" + sql + ")", VelocityCode.Type.LIST));
            return;
        }
        String body = variables.fresh("block");
        CallTranslator.MacroCall macro = terms.calls()
                .macro(call, Optional.of(VelocityCode.of(body, VelocityCode.Type.TEXT)))
                .orElseThrow(() -> new NoCounterpartException(
                        "the call block of " + call.target().path()));
        if (macro.definition().filter(MacroIndex.Macro::passesToCaller).isEmpty()) {
            capture(body, block.body(), body);
            out.code(VelocityCode.directive(macro.name(), macro.arguments()));
            return;
        }
        out.code(VelocityCode.directive(
                "@" + macro.name(),
                macro.arguments().subList(0, macro.arguments().size() - 1)));
        variables.within(() -> {
            IntStream.range(0, block.parameters().size())
                    .forEach(i -> set(
                            variables.assign(block.parameters().get(i).name(), VelocityCode.Type.ANY),
                            VelocityCode.of("$caller_arguments[" + i + "]", VelocityCode.Type.ANY)));
            ending = OutputEnding.WORD;
            tags(block.body());
        });
        out.code("#end");
    }
}
