package io.teradatamodels.template;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.project.Reference;
import java.io.StringReader;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.velocity.exception.VelocityException;
import org.apache.velocity.runtime.RuntimeConstants;
import org.apache.velocity.runtime.directive.Macro;
import org.apache.velocity.runtime.directive.VelocimacroProxy;
import org.apache.velocity.runtime.parser.ParseException;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.NOPLogger;

/** The template engine of one project, with its macros. It is safe to use from several threads. */
public final class Templates {
    /** The variables that every template has. */
    public static final Set<String> VARIABLES = Set.of(
            "this",
            "incremental",
            "target",
            "vars",
            "env",
            "config",
            "run",
            "project",
            "db",
            "macros",
            "util",
            "jinja",
            "files");

    static final String BUILT_IN = "built-in macros";

    static final int DEEPEST_CALL = 200;

    /** The package under which {@code $macros} has the project's own Jinja macros. */
    static final String OWN_JINJA = "_jinja";

    private static final int MOST_JINJA_ARGUMENTS = 20;
    private static final int KEPT_TEMPLATES = 100;

    private static final List<String> LIBRARIES =
            List.of("tests.vm", "package-tests.vm", "cross-database.vm", "generators.vm");

    private final ScopedMacro.Runtime runtime = new ScopedMacro.Runtime();
    private final Set<String> callable = new HashSet<>(List.of("if", "elseif", "set", "foreach", "macro", "define"));
    private final List<org.apache.velocity.Template> libraries = new CopyOnWriteArrayList<>();
    private final Map<String, VelocimacroProxy> macros = new ConcurrentHashMap<>();
    private final Map<String, Template> calls = new ConcurrentHashMap<>();
    private final Set<String> names = new TreeSet<>();
    private final Set<String> ofProject = new HashSet<>();
    private final List<SourceText> macroFiles;
    private final Set<String> jinjaMacros;
    private final Map<String, @Nullable Object> macroOverrides;

    /** The built-in libraries that nothing has needed yet, with their macros. Most projects use few. */
    private final Map<SourceText, List<String>> unread = new LinkedHashMap<>();

    /** The macros of the libraries that are unread or being read. Only a call of one of these takes the lock. */
    private volatile Set<String> awaited;

    /** The templates that were used last. A tree is many times the size of its text, and most are needed only once. */
    private final Map<SourceText, Template> parsed =
            Collections.synchronizedMap(new LinkedHashMap<>(KEPT_TEMPLATES, 0.75f, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<SourceText, Template> eldest) {
                    return size() > KEPT_TEMPLATES;
                }
            });

    /** {@code jinjaMacros} are the names of the project's Jinja macros, which a template calls as it calls its own. */
    public Templates(List<SourceText> macroFiles, Set<String> jinjaMacros, Problems problems) {
        this(macroFiles, jinjaMacros, Map.of(), problems);
    }

    private Templates(
            List<SourceText> macroFiles,
            Set<String> jinjaMacros,
            Map<String, @Nullable Object> macroOverrides,
            Problems problems) {
        this.macroFiles = macroFiles;
        this.jinjaMacros = jinjaMacros;
        this.macroOverrides = macroOverrides;
        configure(runtime);
        callable.addAll(Directives.NAMES);
        LIBRARIES.stream().map(Templates::builtIn).forEach(file -> unread.put(file, MacroText.namesIn(file)));
        unread.values().forEach(names::addAll);
        callable.addAll(names);
        macroFiles.forEach(file -> callable.addAll(MacroText.namesIn(file)));
        jinjaMacros.stream().filter(callable::add).forEach(name -> unread.put(standInFor(name), List.of(name)));
        awaited = unread.values().stream().flatMap(List::stream).collect(toSet());
        readProjectMacros(problems);
    }

    private static SourceText standInFor(String jinjaMacro) {
        List<String> parameters = IntStream.range(0, MOST_JINJA_ARGUMENTS)
                .mapToObj(i -> "$argument" + i)
                .toList();
        String text = "#macro(%s %s=$util)#return($macros.%s.%s(%s))#end"
                .formatted(
                        jinjaMacro,
                        String.join("=$util ", parameters),
                        OWN_JINJA,
                        jinjaMacro,
                        String.join(", ", parameters));
        return new SourceText(Position.startOf(BUILT_IN), text);
    }

    private static void configure(ScopedMacro.Runtime runtime) {
        runtime.setProperty(RuntimeConstants.RUNTIME_LOG_INSTANCE, NOPLogger.NOP_LOGGER);
        runtime.setProperty(RuntimeConstants.RUNTIME_REFERENCES_STRICT, true);
        runtime.setProperty(RuntimeConstants.STRICT_MATH, true);
        runtime.setProperty(RuntimeConstants.SPACE_GOBBLING, "none");
        runtime.setProperty(RuntimeConstants.VM_PERM_INLINE_LOCAL, true);
        runtime.setProperty(RuntimeConstants.VM_ARGUMENTS_STRICT, true);
        // ScopedMacro counts the depth, since Velocity's count starts again at each call through $macros.
        runtime.setProperty(RuntimeConstants.VM_MAX_DEPTH, DEEPEST_CALL + 1);
        runtime.setProperty(RuntimeConstants.EVENTHANDLER_REFERENCEINSERTION, ValuePrinter.class.getName());
        runtime.setProperty(
                RuntimeConstants.PARSER_POOL_SIZE, Runtime.getRuntime().availableProcessors());
        runtime.setProperty(RuntimeConstants.RUNTIME_STRING_INTERNING, false);
        runtime.setProperty(RuntimeConstants.UBERSPECT_CLASSNAME, MethodFinder.class.getName());
        runtime.setProperty(
                RuntimeConstants.CUSTOM_DIRECTIVES,
                Directives.ALL.stream().map(Class::getName).collect(joining(",")));
        runtime.init();
    }

    private void readProjectMacros(Problems problems) {
        Map<String, Position> definitions = new HashMap<>();
        for (SourceText file : macroFiles) {
            for (String name :
                    problems.attempt(() -> parse(file)).map(this::addLibrary).orElse(Set.of())) {
                Position position = MacroText.positionOf(name, file);
                // One project may override another's macro, but not its own.
                String projectFolder = StringUtils.substringBefore(position.file(), "src/main/");
                Position other = definitions.put(projectFolder + name, position);
                if (other != null) {
                    problems.error(
                            position,
                            "The macro " + name + " is also defined at " + other + ".",
                            "Rename one of them.");
                }
            }
        }
    }

    /** Makes the macros of one of the project's files callable, and gives their names. */
    private Set<String> addLibrary(Template file) {
        org.apache.velocity.Template library = file.parsed;
        libraries.add(library);
        Set<String> defined = library.getMacros().keySet();
        for (String name : defined) {
            macros.put(name, (VelocimacroProxy) runtime.getVelocimacro(name, library, library));
        }
        names.addAll(defined);
        ofProject.addAll(defined);
        return defined;
    }

    /** These templates, with some macros giving a fixed value instead of running. */
    public Templates withMacroOverrides(Map<String, @Nullable Object> values) {
        return new Templates(macroFiles, jinjaMacros, values, new Problems());
    }

    Map<String, @Nullable Object> macroOverrides() {
        return macroOverrides;
    }

    /** Reads the built-in libraries whose macros some text may call. */
    private void readLibrariesFor(String text) {
        readLibrariesFor(MacroText.calls(text));
    }

    void readLibrariesFor(Set<String> called) {
        if (!Collections.disjoint(awaited, called)) {
            boolean nested = Thread.holdsLock(this);
            synchronized (this) {
                readLibraries(called);
                if (!nested) {
                    awaited = unread.values().stream().flatMap(List::stream).collect(toSet());
                }
            }
        }
    }

    private void readLibraries(Set<String> called) {
        for (SourceText file : List.copyOf(unread.keySet())) {
            if (unread.getOrDefault(file, List.of()).stream().anyMatch(called::contains)) {
                unread.remove(file);
                org.apache.velocity.Template library = read(file).parsed;
                library.getMacros()
                        .keySet()
                        .forEach(name -> macros.putIfAbsent(
                                name, (VelocimacroProxy) runtime.getVelocimacro(name, library, library)));
                // Velocity searches the list from its end, so the project's macros override these.
                libraries.add(0, library);
            }
        }
    }

    /** The text of each built-in macro. */
    public static Map<String, SourceText> builtInMacros() {
        return BuiltInMacros.TEXTS;
    }

    /** They never change, so they are split once, when they are first needed. */
    private static final class BuiltInMacros {
        private static final Map<String, SourceText> TEXTS = split();

        private static Map<String, SourceText> split() {
            Map<String, SourceText> texts = new HashMap<>();
            LIBRARIES.forEach(name -> texts.putAll(MacroText.split(builtIn(name))));
            return Collections.unmodifiableMap(texts);
        }
    }

    /** The project's macros and the built-in ones, which those of the project override. */
    public Set<String> macros() {
        return Collections.unmodifiableSet(names);
    }

    /** Whether the project or one of its packages defines a macro, rather than this product. */
    public boolean isOfProject(String macro) {
        return ofProject.contains(macro);
    }

    public Template parse(SourceText source) {
        // It is parsed outside the map's lock, which all threads share.
        Template template = parsed.get(source);
        if (template == null) {
            template = read(source);
            parsed.put(source, template);
        }
        return template;
    }

    public Sql render(Template template, TemplateHost host) {
        return new Rendering(this, template.source, host).render(template);
    }

    /** Calls a macro with as many of the arguments as it takes, and gives what it returns or else its text. */
    public @Nullable Object call(String macro, List<@Nullable Object> arguments, Position from, TemplateHost host) {
        return new Rendering(this, new SourceText(from, ""), host)
                .callFromOutside(
                        macro,
                        arguments.subList(
                                0, Math.min(arguments.size(), declared(macro).size())));
    }

    /** A macro's parameters in order, each with whether it has a default. */
    public Map<String, Boolean> parameters(String macro) {
        Map<String, Boolean> parameters = new LinkedHashMap<>();
        declared(macro).forEach(parameter -> parameters.put(parameter.name, parameter.defaultVal != null));
        return parameters;
    }

    private List<Macro.MacroArg> declared(String macro) {
        readLibrariesFor(Set.of(macro));
        // The first is the macro's name.
        List<Macro.MacroArg> all = requireNonNull(macros.get(macro)).getMacroArgs();
        return all.subList(1, all.size());
    }

    ThreadLocal<WorkBudget> budgets() {
        return runtime.budgets;
    }

    List<org.apache.velocity.Template> libraries() {
        return libraries;
    }

    Template parseCall(String macro, int arguments) {
        return calls.computeIfAbsent(macro + " " + arguments, absent -> {
            String text = "#" + macro
                    + IntStream.range(0, arguments).mapToObj(i -> "$_" + i).collect(joining(" ", "(", ")"));
            return read(new SourceText(Position.startOf(BUILT_IN), text), text, List.of());
        });
    }

    private Template read(SourceText source) {
        readLibrariesFor(source.content());
        Set<String> known = callable;
        if (source.content().contains("macro")) {
            known = Stream.concat(callable.stream(), MacroText.namesIn(source).stream())
                    .collect(toSet());
        }
        SqlShield shield = new SqlShield(source, known);
        return read(source, shield.text(), shield.references());
    }

    private Template read(SourceText source, String text, List<Reference> references) {
        VelocityDocument document = new VelocityDocument();
        document.setRuntimeServices(runtime);
        document.setName(source.start().toString());
        try {
            document.setData(runtime.parse(new StringReader(text), document));
            return new Template(
                    source, document, new TreePreparation(source, text).prepare(document, runtime), references);
        } catch (ParseException | VelocityException | StackOverflowError broken) {
            throw TemplateErrors.ofSyntax(source, broken);
        }
    }

    private static SourceText builtIn(String name) {
        return new SourceText(Position.startOf(BUILT_IN), Bundled.text(Templates.class, name));
    }
}
