package io.teradatamodels.template;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.jinja.velocity.Jinja;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.velocity.context.Context;
import org.apache.velocity.context.InternalContextAdapter;
import org.apache.velocity.context.InternalContextAdapterImpl;
import org.apache.velocity.exception.VelocityException;
import org.apache.velocity.runtime.directive.StopCommand;
import org.apache.velocity.util.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/** One run of a template: its variables, of which each macro call has its own, and its output. */
final class Rendering implements Context {
    /** Bounds what a runaway loop can write. */
    private static final int LONGEST_OUTPUT = 16 << 20;

    /** The memory that is charged for a piece of the output, besides its text. */
    private static final int PIECE_WEIGHT = 48;

    /** The variables of the template or of one call of a macro, and what each of them adds to the memory that is held. */
    private record Frame(Map<String, @Nullable Object> values, Map<String, Long> weights) {
        Frame() {
            this(new HashMap<>(), new HashMap<>());
        }
    }

    /** What {@code #return} gave. It unwinds to the macro's call. */
    static final class Return extends RuntimeException {
        final transient @Nullable Object value;

        Return(@Nullable Object value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    final TemplateHost host;
    final WorkBudget budget = new WorkBudget();
    final Problems problems = new Problems();

    /** Where each macro that is running was called, innermost first. */
    final Deque<Position> calls = new ArrayDeque<>();

    private final Templates templates;
    private final SourceText source;
    private final List<org.apache.velocity.Template> libraries;
    private final Deque<Frame> frames = new ArrayDeque<>();

    Rendering(Templates templates, SourceText source, TemplateHost host) {
        this.templates = templates;
        this.source = source;
        this.libraries = new ArrayList<>(templates.libraries());
        this.host = host;
        enter();
        Map<String, @Nullable Object> values = frames.element().values();
        values.put("macros", new MethodFinder.Macros(this));
        values.put("project", new ProjectVariable(host));
        values.put("util", new UtilVariable());
        values.put("jinja", new Jinja());
    }

    static Rendering of(InternalContextAdapter context) {
        return (Rendering) context.getInternalUserContext();
    }

    /** The length of the text in a writer that collects it as a value. For the template's own output, that is 0. */
    static int collected(Writer writer) {
        if (writer instanceof StringWriter text) {
            return text.getBuffer().length();
        }
        return writer instanceof StringBuilderWriter text ? text.getBuilder().length() : 0;
    }

    Sql render(Template template) {
        libraries.add(template.parsed);
        Output output = new Output(template);
        guarded(() -> {
            run(template, output);
            return output;
        });
        return new Sql(output.pieces);
    }

    @Nullable
    Object callFromOutside(String macro, List<@Nullable Object> arguments) {
        return guarded(() -> call(macro, arguments));
    }

    @Nullable
    Object call(String macro, List<@Nullable Object> arguments) {
        templates.readLibrariesFor(Set.of(macro));
        libraries.addAll(
                0,
                templates.libraries().stream()
                        .filter(library -> !libraries.contains(library))
                        .toList());
        if (libraries.stream().noneMatch(library -> library.getMacros().containsKey(macro))) {
            throw new DiagnosticException(
                    "There is no macro " + macro + " in src/main/macros.",
                    Suggestions.hint(macro, templates.macros(), ""));
        }
        ScopedMacro.Capture capture = new ScopedMacro.Capture(calls.size());
        enter();
        IntStream.range(0, arguments.size()).forEach(i -> put("_" + i, arguments.get(i)));
        run(templates.parseCall(macro, arguments.size()), capture);
        leave();
        return capture.result();
    }

    /** The macros that stand in for the project's Jinja macros pass on {@code $util} for each argument that was left out. */
    @Nullable
    Object callJinja(String owner, String macro, List<@Nullable Object> arguments, Position position) {
        List<@Nullable Object> given = new ArrayList<>(arguments);
        given.removeIf(UtilVariable.class::isInstance);
        return host.callJinja(owner.equals(Templates.OWN_JINJA) ? "" : owner, macro, given, shown(position));
    }

    /** Ends a macro at once if a unit test has given it a fixed value. */
    void returnIfOverridden(String macro) {
        if (templates.macroOverrides().containsKey(macro)) {
            throw new Return(templates.macroOverrides().get(macro));
        }
    }

    void enter() {
        frames.push(new Frame());
    }

    void leave() {
        frames.pop().weights().values().forEach(budget::release);
    }

    /** A place inside a built-in macro means nothing to the user, who is shown the call instead. */
    Position shown(Position position) {
        if (!position.file().equals(Templates.BUILT_IN)) {
            return position;
        }
        return calls.stream()
                .filter(candidate -> !candidate.file().equals(Templates.BUILT_IN))
                .findFirst()
                .orElse(source.start());
    }

    private void run(Template template, Writer writer) {
        InternalContextAdapterImpl context = new InternalContextAdapterImpl(this);
        context.setMacroLibraries(libraries);
        context.pushCurrentTemplateName(template.parsed.getName());
        context.setCurrentResource(template.parsed);
        try {
            template.tree().render(context, writer);
        } catch (StopCommand stopped) {
            // #stop ends the template, and what it has written stands.
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private @Nullable Object guarded(Supplier<@Nullable Object> work) {
        Object result = null;
        WorkBudget outer = templates.budgets().get();
        templates.budgets().set(budget);
        try {
            result = work.get();
        } catch (Return misplaced) {
            problems.error(source.start(), "#return can only stand in a macro.", "");
        } catch (VelocityException
                | DiagnosticException
                | ConcurrentModificationException
                | ArithmeticException
                | StackOverflowError
                | OutOfMemoryError failure) {
            TemplateErrors.ofRun(failure, source.start(), List.of(getKeys()))
                    .forEach(found -> problems.error(
                            shown(found.position().orElseThrow()),
                            Placeholders.restore(found.message()),
                            found.hint()));
        } finally {
            templates.budgets().set(outer);
        }
        problems.stopOnErrors();
        return result;
    }

    @Override
    public @Nullable Object put(String key, @Nullable Object value) {
        long weight = isHeld(value) ? 0 : budget.weigh(value);
        budget.release(requireNonNullElse(frames.element().weights().put(key, weight), 0L));
        budget.hold(weight);
        return frames.element().values().put(key, value);
    }

    /**
     * Whether an outer call already holds this list or map. One that is passed from macro to macro is charged only
     * once.
     */
    @SuppressWarnings("ReferenceEquality")
    private boolean isHeld(@Nullable Object value) {
        return (value instanceof Collection || value instanceof Map)
                && frames.stream()
                        .skip(1)
                        .anyMatch(frame -> frame.values().values().stream().anyMatch(other -> other == value));
    }

    @Override
    public @Nullable Object get(String key) {
        budget.spend((long) frames.size() * Sizes.ITEM);
        for (Frame frame : frames) {
            if (frame.values().containsKey(key)) {
                return frame.values().get(key);
            }
        }
        Object value = host.variable(key);
        // The host copies these maps for each use.
        budget.steps(value instanceof LinkedHashMap<?, ?> map ? map.size() : 0);
        return value;
    }

    @Override
    public boolean containsKey(String key) {
        for (Frame frame : frames) {
            if (frame.values().containsKey(key)) {
                return true;
            }
        }
        return host.variableNames().contains(key);
    }

    @Override
    public String[] getKeys() {
        return Stream.concat(
                        frames.stream().flatMap(frame -> frame.values().keySet().stream()),
                        host.variableNames().stream())
                .toArray(String[]::new);
    }

    @Override
    public @Nullable Object remove(String key) {
        budget.release(requireNonNullElse(frames.element().weights().remove(key), 0L));
        return frames.element().values().remove(key);
    }

    /** Keeps what is written as pieces, each with its place in the template. */
    private final class Output extends Writer {
        private final Template template;
        private final List<Sql.Piece> pieces = new ArrayList<>();
        private int offset;
        private long length;

        Output(Template template) {
            this.template = template;
            pieces.add(new Sql.Piece("", template.source, 0, false));
        }

        @Override
        public void write(String text) {
            if (text.isEmpty()) {
                return;
            }
            budget.hold(PIECE_WEIGHT);
            length += text.length();
            if (length > LONGEST_OUTPUT) {
                throw new DiagnosticException(
                        "This template writes more than " + LONGEST_OUTPUT + " characters.",
                        "Look for a loop that does not end.");
            }
            List<Sql.Piece> typed = template.texts.get(text);
            if (typed == null) {
                pieces.add(new Sql.Piece(text, template.source, offset, false));
                offset += text.isBlank() && template.source.content().startsWith(text, offset) ? text.length() : 0;
                return;
            }
            for (Sql.Piece piece : typed) {
                if (!piece.text().isEmpty()) {
                    pieces.add(piece);
                }
                offset = piece.offset() + piece.text().length();
            }
        }

        @Override
        public void write(char[] characters, int start, int count) {
            write(new String(characters, start, count));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
