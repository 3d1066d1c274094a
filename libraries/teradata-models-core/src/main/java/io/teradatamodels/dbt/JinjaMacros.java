package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.Block;
import io.teradatamodels.jinja.syntax.JinjaFile;
import io.teradatamodels.project.Project;
import io.teradatamodels.template.Templates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The Jinja macros of a project, its packages and dbt itself, and dbt's rules for which one a name means. It is safe to use from several threads. */
public final class JinjaMacros {
    /** The namespace of dbt's own macros. */
    static final String DBT = "dbt";

    /** Where the macros that we bundle are said to stand. */
    static final String BUNDLED = "built-in Jinja macros";

    private static final List<String> PREFIXES = List.of("teradata__", "default__");
    private static final Set<String> DBT_MATERIALIZATIONS = Set.of("view", "table", "incremental", "ephemeral");

    /**
     * The macros of dbt_utils whose own SQL Teradata refuses, each with the one whose implementation decides that. Ours stands in for such a
     * macro, unless the project or a package such as teradata_utils has another implementation.
     */
    private static final Map<String, String> REFUSED = Map.of(
            "date_spine", "generate_series",
            "generate_series", "generate_series",
            "deduplicate", "deduplicate",
            "get_column_values", "get_column_values",
            "test_at_least_one", "test_at_least_one",
            "test_expression_is_true", "test_expression_is_true",
            "test_mutually_exclusive_ranges", "test_mutually_exclusive_ranges",
            "test_recency", "test_recency");

    /** A test's name is {@code test_NAME}, and a materialization's is {@code materialization_NAME_ADAPTER}. */
    public record Macro(String project, String name, SourceText text) {
        public boolean isBundled() {
            return text.start().file().equals(BUNDLED);
        }
    }

    /** They never change, so they are split once, when they are first needed. */
    private static final class Library {
        private static final Map<String, Macro> OF_DBT =
                read(DBT, "cross-database.sql", "relations.sql", "materializing.sql");
        private static final Map<String, Macro> OF_UTILS = read("dbt_utils", "dbt-utils.sql");

        private static Map<String, Macro> read(String project, String... files) {
            return Stream.of(files)
                    .flatMap(file ->
                            in(
                                    project,
                                    new SourceText(Position.startOf(BUNDLED), Bundled.text(JinjaMacros.class, file)))
                                    .stream())
                    .collect(Collectors.toUnmodifiableMap(Macro::name, macro -> macro));
        }
    }

    private final Project project;
    private final Map<String, Map<String, Macro>> byPackage = new LinkedHashMap<>();
    private final Map<SourceText, JinjaFile> parsed = new ConcurrentHashMap<>();

    /** As in most projects. Every node asks for overrides, and the search would read all the bundled macros. */
    private final boolean onlyBundled;

    public JinjaMacros(Project project, Problems problems) {
        this.project = project;
        project.packages().forEach((name, declarations) -> {
            Map<String, Macro> macros = new LinkedHashMap<>();
            byPackage.put(name, macros);
            declarations
                    .jinjaMacros()
                    .forEach(file ->
                            problems.check(() -> in(name, file).forEach(macro -> add(macro, macros, problems))));
        });
        this.onlyBundled = all().isEmpty();
    }

    private static void add(Macro macro, Map<String, Macro> macros, Problems problems) {
        Macro other = macros.put(macro.name(), macro);
        if (other != null) {
            problems.error(
                    macro.text().start(),
                    "The macro " + macro.name() + " is also defined at "
                            + other.text().start() + ".",
                    "Rename one of them.");
        }
    }

    private static List<Macro> in(String project, SourceText file) {
        return Block.in(file).stream()
                .flatMap(block -> macroName(block).map(name -> new Macro(project, name, block.text())).stream())
                .toList();
    }

    private static Optional<String> macroName(Block block) {
        return switch (block.kind()) {
            case "macro" -> Optional.of(block.name());
            case "test", "data_test" -> Optional.of("test_" + block.name());
            case "materialization" ->
                Optional.of("materialization_" + block.name() + "_"
                        + block.options().getOrDefault("adapter", "default"));
            default -> Optional.empty();
        };
    }

    /** Those of the project and its packages, with the project's last. */
    public List<Macro> all() {
        return byPackage.values().stream()
                .flatMap(macros -> macros.values().stream())
                .toList();
    }

    public JinjaFile parse(SourceText text) {
        return parsed.computeIfAbsent(text, JinjaFile::parse);
    }

    /** Whether a name stands for a package, as in {@code dbt_utils.star}. */
    public boolean isPackage(String name) {
        return byPackage.containsKey(name) || name.equals(DBT) || name.equals("dbt_utils");
    }

    /** What a name without a package means in a node of one project: its macro, the root project's, or dbt's. */
    public Optional<Macro> visibleFrom(String asker, String name) {
        return own(asker, name).or(() -> own(project.rootFor(asker), name)).or(() -> in(DBT, name));
    }

    /** What {@code owner.name} means. A project may override any of dbt's macros by dispatch. */
    public Optional<Macro> in(String owner, String name) {
        if (owner.equals(DBT)) {
            return Library.OF_DBT.containsKey(name)
                    ? dispatch(name, Optional.of(DBT), project.name())
                    : defined(DBT, name);
        }
        return usable(owner, name)
                .or(() -> Optional.ofNullable(Library.OF_UTILS.get(name)).filter(standIn -> owner.equals("dbt_utils")))
                .or(() -> own(owner, name));
    }

    private Optional<Macro> usable(String owner, String name) {
        return own(owner, name).filter(macro -> !hasStandIn(owner, name));
    }

    /** The tests of dbt_expectations compare conditions with TRUE, which Teradata does not have. */
    private boolean hasStandIn(String owner, String name) {
        boolean refused = owner.equals("dbt_utils")
                ? REFUSED.containsKey(name)
                : owner.equals("dbt_expectations")
                        && name.startsWith("test_expect_")
                        && Templates.builtInMacros().containsKey(name);
        return refused
                && Stream.of(name, REFUSED.getOrDefault(name, name))
                        .flatMap(implemented -> dispatch(implemented, Optional.of(owner), project.name()).stream())
                        .allMatch(found ->
                                found.project().equals(owner) && found.name().startsWith("default__"));
    }

    /** The implementation of a macro for Teradata, as {@code adapter.dispatch} finds it. */
    Optional<Macro> dispatch(String name, Optional<String> namespace, String asker) {
        return searchOrder(namespace, asker).stream()
                .flatMap(owner -> PREFIXES.stream().flatMap(prefix -> defined(owner, prefix + name).stream()))
                .findFirst();
    }

    List<String> searchOrder(Optional<String> namespace, String asker) {
        return namespace
                .flatMap(listed ->
                        project.declarations(project.rootFor(asker)).dbt().flatMap(dbt -> dbt.searchOrder(listed)))
                .or(() -> namespace.filter(this::isPackage).map(owner -> List.of(project.rootFor(asker), owner)))
                .orElse(List.of(asker, project.rootFor(asker), DBT));
    }

    /** The Jinja macro of a generic test, unless one of the Velocity macros is to run. */
    public Optional<Macro> test(String name, String asker) {
        if (onlyBundled) {
            return Optional.empty();
        }
        String macro = "test_" + StringUtils.substringAfterLast("." + name, '.');
        Optional<Macro> found = name.contains(".")
                ? usable(StringUtils.substringBeforeLast(name, "."), macro)
                : visibleFrom(asker, macro);
        return found.filter(each -> !each.isBundled());
    }

    /** As in dbt, only the root project can replace one of dbt's own materializations. */
    public Optional<Macro> materialization(String name) {
        if (onlyBundled) {
            return Optional.empty();
        }
        List<String> owners = new ArrayList<>(List.of(project.name()));
        if (!DBT_MATERIALIZATIONS.contains(name)) {
            owners.addAll(byPackage.keySet());
        }
        return Stream.of("teradata", "default")
                .flatMap(adapter -> owners.stream()
                        .flatMap(owner -> own(owner, "materialization_" + name + "_" + adapter).stream()))
                .findFirst();
    }

    /** A macro that a project has in place of one of dbt's, under its name or by dispatch. */
    public Optional<Macro> override(String name, String asker) {
        if (onlyBundled) {
            return Optional.empty();
        }
        return own(asker, name)
                .or(() -> own(project.rootFor(asker), name))
                .or(() -> dispatch(name, Optional.of(DBT), asker))
                .filter(macro -> !macro.isBundled());
    }

    /** Each of dbt's macros is bundled once, and answers to the names of its implementations too. */
    private Optional<Macro> defined(String owner, String name) {
        if (!owner.equals(DBT)) {
            return own(owner, name);
        }
        return PREFIXES.stream()
                .filter(name::startsWith)
                .findFirst()
                .map(prefix -> Library.OF_DBT.get(name.substring(prefix.length())));
    }

    Optional<Macro> own(String owner, String name) {
        return Optional.ofNullable(byPackage.getOrDefault(owner, Map.of()).get(name));
    }
}
