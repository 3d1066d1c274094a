package io.teradatamodels.jinja.run;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.Globals;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaMacro;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.jinja.syntax.JinjaFile;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out tags, for one run on one thread. */
public final class Execution {
    private static final int DEEPEST_CALLS = 200;
    private static final int STEPS_PER_CALL = 4;

    /** How a body ended. */
    private enum Flow {
        NEXT,
        BREAK,
        CONTINUE
    }

    private final WorkBudget budget;
    private final Memory memory;
    private final Expressions expressions;
    private int calls;

    public Execution(WorkBudget budget, boolean lenient) {
        this.budget = budget;
        this.memory = new Memory(budget);
        this.expressions = new Expressions(budget, memory, lenient);
    }

    /** A piece of a template's output. {@code term} is the expression that gave the value, unless it is plain text. */
    public record Piece(@Nullable Object value, String text, int offset, Optional<Term> term) {}

    public List<Piece> write(JinjaFile file, Globals globals) {
        List<Piece> pieces = new ArrayList<>();
        AtomicLong weight = new AtomicLong();
        Output out = (value, text, offset, term) -> {
            Sizes.checkWeight(weight.addAndGet((long) text.length() + Sizes.ITEM));
            pieces.add(new Piece(value, text, offset, Optional.ofNullable(term)));
        };
        try {
            nested(file.source().start(), () -> runIn(new Variables(file, globals), file.tags(), out));
        } catch (Return returned) {
            throw returned.outsideMacro();
        }
        return pieces;
    }

    public JinjaMacro define(Tag.Definition definition, Variables home) {
        return new Macro(
                this, definition.name(), definition.parameters(), definition.implied(), definition.body(), home);
    }

    /** Runs a template, a macro or a recursive loop, one call deeper. */
    <T> T nested(Position position, Supplier<T> body) {
        try {
            if (calls++ > DEEPEST_CALLS) {
                throw new DiagnosticException(
                        position,
                        "Macros call each other more than " + DEEPEST_CALLS + " deep.",
                        "Look for a macro that calls itself without end.");
            }
            budget.steps(STEPS_PER_CALL);
            return body.get();
        } catch (StackOverflowError tooDeep) {
            throw new DiagnosticException(
                    position,
                    "Macros, tags or values nest too deeply here.",
                    "Look for a macro that calls itself without end.");
        } finally {
            calls--;
        }
    }

    @Nullable
    Object evaluate(Term term, Variables scope) {
        return expressions.evaluate(term, scope);
    }

    /** The text that a body writes. */
    String capture(List<Tag> body, Variables scope) {
        return capture(out -> runIn(scope, body, out));
    }

    private String capture(Consumer<Output> writer) {
        StringBuilder captured = new StringBuilder();
        memory.enter(captured);
        try {
            writer.accept((value, text, offset, term) -> {
                Sizes.checkText((long) captured.length() + text.length());
                captured.append(text);
                memory.grew(text.length());
            });
        } finally {
            memory.leave();
        }
        return captured.toString();
    }

    private Flow runIn(Variables scope, List<Tag> body, Output out) {
        memory.enter(scope);
        try {
            return run(body, scope, out);
        } finally {
            memory.leave();
        }
    }

    private Flow run(List<Tag> body, Variables scope, Output out) {
        for (Tag tag : body) {
            try {
                Flow flow = run(tag, scope, out);
                if (flow != Flow.NEXT) {
                    return flow;
                }
            } catch (DiagnosticException failure) {
                throw scope.locate(failure, tag.span());
            }
        }
        return Flow.NEXT;
    }

    private Flow run(Tag tag, Variables scope, Output out) {
        if (tag instanceof Tag.Text plain) {
            if (!plain.text().isEmpty()) {
                out.write(
                        plain.text(),
                        plain.text(),
                        plain.span().start() + plain.before().length(),
                        null);
            }
        } else if (tag instanceof Tag.Output output) {
            Object value = evaluate(output.value(), scope);
            out.write(value, str(value), tag.span().start(), output.value());
        } else if (tag instanceof Tag.If choice) {
            return run(isTrue(evaluate(choice.condition(), scope)) ? choice.then() : choice.otherwise(), scope, out);
        } else if (tag instanceof Tag.Assignment assignment) {
            assign(assignment.target(), evaluate(assignment.value(), scope), scope);
        } else if (tag instanceof Tag.Do action) {
            evaluate(action.value(), scope);
        } else if (tag instanceof Tag.For loop) {
            return loop(loop, evaluate(loop.items(), scope), 0, scope, out);
        } else if (tag instanceof Tag.Capture block) {
            assign(block.target(), capture(block.body(), scope.inner()), scope);
        } else if (tag instanceof Tag.Scope block) {
            return runIn(scope.inner(), block.body(), out);
        } else if (tag instanceof Tag.Jump jump) {
            return jump.word().equals("break") ? Flow.BREAK : Flow.CONTINUE;
        } else if (tag instanceof Tag.Definition definition) {
            scope.set(definition.name(), define(definition, scope));
        } else if (tag instanceof Tag.CallBlock block) {
            Macro caller = new Macro(this, "caller", block.parameters(), block.implied(), block.body(), scope);
            Object value = expressions.call(block.call(), scope, caller);
            out.write(value, str(value), tag.span().start(), block.call());
        }
        return Flow.NEXT;
    }

    private void assign(Term target, @Nullable Object value, Variables scope) {
        if (target instanceof Term.Variable variable) {
            scope.set(variable.name(), value);
        } else if (target instanceof Term.Items tuple) {
            List<@Nullable Object> values = Python.list(value);
            if (values.size() != tuple.items().size()) {
                throw error("This unpacks " + Words.count(values.size(), "value") + " into "
                        + Words.count(tuple.items().size(), "name") + ".");
            }
            for (int i = 0; i < values.size(); i++) {
                assign(tuple.items().get(i), values.get(i), scope);
            }
        } else if (target instanceof Term.Member member
                && evaluate(member.target(), scope) instanceof Namespace namespace) {
            namespace.attributes().put(member.name(), value);
        } else {
            throw new DiagnosticException(
                    "Only a namespace has attributes that can be set.",
                    "Make one first: {% set state = namespace() %}.");
        }
    }

    private Flow loop(Tag.For tag, @Nullable Object items, int depth, Variables scope, Output out) {
        Predicate<@Nullable Object> filter = item -> {
            budget.steps(1);
            return tag.filter().isEmpty() || isTrue(evaluate(tag.filter().get(), passScope(tag, item, scope)));
        };
        JinjaFunction recursion = given -> {
            if (!tag.recursive()) {
                throw new DiagnosticException("This loop cannot call itself.", "End its tag with the word recursive.");
            }
            return nested(
                    given.position(),
                    () -> capture(inner -> loop(tag, given.require(0, "iterable"), depth + 1, scope, inner)));
        };
        Loop loop = new Loop(iterator(items), filter, depth, recursion);
        // As in Jinja, the else runs unless some pass reached the end of the body.
        boolean completed = false;
        Flow flow = Flow.NEXT;
        while (flow != Flow.BREAK && loop.advance()) {
            Variables pass = passScope(tag, loop.current(), scope);
            pass.set("loop", loop);
            flow = runIn(pass, tag.body(), out);
            completed |= flow == Flow.NEXT;
        }
        return completed ? Flow.NEXT : runIn(scope.inner(), tag.otherwise(), out);
    }

    private Variables passScope(Tag.For tag, @Nullable Object item, Variables outer) {
        Variables pass = outer.inner();
        assign(tag.target(), item, pass);
        return pass;
    }

    /** As in Python, a loop over a list sees the items that its own passes add. */
    private Iterator<@Nullable Object> iterator(@Nullable Object items) {
        if (items instanceof Generator generator) {
            return generator;
        }
        return new Generator(items instanceof List<?> list ? list : Python.list(memory.made(items)));
    }
}
