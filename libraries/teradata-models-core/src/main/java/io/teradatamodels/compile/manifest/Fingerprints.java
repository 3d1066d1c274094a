package io.teradatamodels.compile.manifest;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.NodeKeys;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Matches;
import io.teradatamodels.template.Sql;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * Digests of what defines a node, one for each aspect in which it can be modified. They are made from the text as it is
 * written, with all its branches, so none depends on the target, the date or the environment. Stored states hold them,
 * so the text that is digested must not change. An instance is safe to use from several threads.
 */
public final class Fingerprints {
    public static final String RELATION = "relation";

    /** What a node's SQL takes from other nodes. */
    public static final String REFS = "refs";

    public static final List<String> ASPECTS =
            List.of("body", "configs", RELATION, "macros", "vars", REFS, "contract", "persisted_descriptions");

    private static final Set<String> NAMING_KEYS =
            Set.of("schema", "database", "alias", "target_schema", "target_database", "identifier");
    private static final Set<String> LABEL_KEYS = Set.of("tags", "meta", "docs", "group");
    private static final List<String> PROPERTIES = List.of(
            "schema",
            "database",
            "identifier",
            "given",
            "expect",
            "overrides",
            "arguments",
            "runs",
            "type",
            "url",
            "owner",
            "maturity");
    private static final Set<String> COLUMN_KEYS =
            Set.of("data_type", "constraints", "format_in", "format_out", "width");
    private static final List<String> NAMING_MACROS = List.of("generate_schema_name", "generate_alias_name");

    private static final Pattern READS_SURROUNDINGS = Pattern.compile(
            "\\$!?\\{?(target|env|var|run\\b|db\\b|project\\.(env|database))|[)s]\\.(schema|database)\\b");
    private static final Pattern READS_LABELS = Pattern.compile("\\$!?\\{?config\\b|\\.node\\b");
    private static final Pattern REFERENCE = Pattern.compile("\\b(?:ref|source)\\s*\\([^()]*\\)");
    private static final Pattern REFERENCE_BY_SURROUNDINGS =
            Pattern.compile("\\b(?:ref|source)\\s*\\([^()]*\\$!?\\{?(target|env|run)\\b");
    private static final Pattern NAME_IN_TEMPLATE = Pattern.compile("['\"](" + String.join("|", NAMING_KEYS)
            + ")['\"]\\s*:\\s*(?:['\"]([^'\"$#]*)['\"]\\s*[,}])?|#\\{?config}?\\s*\\(\\s*\\$");

    private static final Pattern JINJA_READS_SURROUNDINGS = Pattern.compile(
            "\\b(target\\b|(env_)?var\\s*\\(|run_started_at|invocation_id|modules\\b|this\\.|schema\\b(?!\\s*=))");
    private static final Pattern JINJA_READS_LABELS = Pattern.compile("\\b(config|model|graph)\\s*[.\\[]");
    private static final Pattern JINJA_REFERENCE_BY_SURROUNDINGS =
            Pattern.compile("\\b(?:ref|source)\\s*\\([^()]*\\b(target|env_var)\\b");
    private static final Pattern NAME_IN_JINJA = Pattern.compile("\\b(" + String.join("|", NAMING_KEYS)
            + ")['\"]?\\s*[=:]\\s*(?:['\"]([^'\"{]*)['\"]\\s*[,)}])?|config\\s*\\(\\s*\\*\\*");

    private static final Pattern MAY_READ_INPUTS =
            Pattern.compile("\\b(vars?|env|env_var|run|run_started_at|invocation_id|modules|db)\\b");

    private final Compilation compilation;
    private final Macros macros;

    private final Map<Integer, String> relations = new ConcurrentHashMap<>();

    /** Many nodes have the same configs or macros, and the tests of one node have the same refs. */
    private final Map<String, String> sharedDigests = new ConcurrentHashMap<>();

    public Fingerprints(Compilation compilation) {
        this.compilation = compilation;
        this.macros = compilation.macros();
    }

    /** The digest of each aspect, in the order of their names. An aspect that the node does not have is left out. */
    public Map<String, String> of(CompiledNode node) {
        return fingerprint(node).aspects();
    }

    private NodeKeys.Fingerprint fingerprint(CompiledNode node) {
        // computeIfAbsent cannot be used, because a node's digest asks this map for those of its ephemeral parents.
        NodeKeys.Fingerprint known = compilation.keys().fingerprints().get(node.index());
        if (known == null) {
            known = digest(compilation.node(node.index()));
            compilation.keys().fingerprints().put(node.index(), known);
        }
        return known;
    }

    /** The other resources that a node's fingerprints tell of: its parents, and whatever its text names in any branch. */
    public Set<Integer> restsOn(CompiledNode node) {
        Set<Integer> others = new TreeSet<>(fingerprint(node).named());
        others.addAll(compilation.graph().parents(node.index()));
        return others;
    }

    /** Whether no var, environment variable or date has a say in the name of a node's relation. */
    public boolean hasFixedName(CompiledNode node) {
        return !MAY_READ_INPUTS.matcher(relation(node.index())).find();
    }

    private NodeKeys.Fingerprint digest(CompiledNode node) {
        Resource resource = node.resource();
        // Built-in macros count only for the vars that they read.
        boolean mayRestOnMacros =
                !macros.all().isEmpty() || !writtenVars(resource).isEmpty();
        Macros.Reached called = mayRestOnMacros ? macros.reachedBy(node) : macros.reach(List.of());
        String template = called.own().isEmpty()
                ? resource.text().content()
                : resource.text().content() + "\n" + called.ownText();
        String body = body(resource);
        String configs = configs(node, template);
        String contract = contract(node);
        List<String> texts = new ArrayList<>(List.of(body, called.ownText(), configs, contract));
        String written = String.join("\n", texts);
        called.builtIn().forEach(macro -> texts.add(macro.content()));
        List<Integer> named = named(node, written);

        Map<String, String> aspects = new TreeMap<>();
        if (node.kind() == Kind.SEED) {
            aspects.put("body", rows(node));
        } else if (!body.isEmpty()) {
            aspects.put("body", Checksums.of(body));
        }
        put(aspects, "configs", configs);
        put(aspects, RELATION, relation(node.index()));
        put(aspects, "macros", called.ownText());
        put(aspects, "vars", vars(resource, texts));
        put(aspects, REFS, refs(node, written, named));
        put(aspects, "contract", contract);
        put(aspects, "persisted_descriptions", persistedDescriptions(node));
        return new NodeKeys.Fingerprint(Collections.unmodifiableMap(aspects), Set.copyOf(named));
    }

    private void put(Map<String, String> aspects, String aspect, String text) {
        if (!text.isEmpty()) {
            aspects.put(aspect, sharedDigests.computeIfAbsent(text, Checksums::of));
        }
    }

    private String rows(CompiledNode seed) {
        return Checksums.ofLines(
                compilation.project().root().resolve(seed.position().file()),
                seed.config().get("encoding").map(Value::charset).orElse(StandardCharsets.UTF_8));
    }

    private String body(Resource resource) {
        String test = resource.details()
                .test()
                .map(generic ->
                        generic.name() + generic.column() + WrittenValues.ofData(generic.arguments(), key -> true))
                .orElse("");
        String more = resource.scriptRole().map(ScriptRole::includedText).orElse("")
                + test
                + (resource.kind() == Kind.UNIT_TEST ? fixtures(resource) : "");
        return resource.text().content().strip().concat(more);
    }

    private String fixtures(Resource unitTest) {

        return Stream.of("given", "expect", "runs")
                .flatMap(key -> unitTest.details().get(key).stream())
                .flatMap(Fingerprints::fixtureNames)
                .flatMap(name -> Stream.of(name.text() + ".csv", name.text() + ".sql"))
                .flatMap(name -> compilation.project().fixtures(name).stream())
                .map(file -> Checksums.ofLines(file, StandardCharsets.UTF_8))
                .collect(joining());
    }

    private static Stream<Value> fixtureNames(Value written) {
        return written.list().stream()
                .filter(Value::isMap)
                .flatMap(entry -> Stream.concat(
                        entry.get("fixture").stream(),
                        Stream.of("given", "expect", "tables")
                                .flatMap(key -> entry.get(key).stream())
                                .flatMap(Fingerprints::fixtureNames)));
    }

    private String configs(CompiledNode node, String template) {
        // A #config that reads the target or a var differs between runs, so it is left out here. Its text still counts,
        // as a part of the body or of the macros.
        boolean varies = node.resource().isOfDbt()
                ? JINJA_READS_SURROUNDINGS.matcher(template).find()
                : !Matches.startingWith(List.of("$", ").", "s."), READS_SURROUNDINGS, template)
                        .isEmpty();
        Map<String, Value> configs = settings(node.resource(), varies ? inYaml(node.resource()) : node.config());
        boolean readsLabels = node.resource().isOfDbt()
                ? JINJA_READS_LABELS.matcher(template).find()
                : !Matches.startingWith(List.of("$", ".node"), READS_LABELS, template)
                        .isEmpty();
        String text = WrittenValues.ofSettings(
                configs, key -> !NAMING_KEYS.contains(key) && (readsLabels || !LABEL_KEYS.contains(key)));
        // A hook in double quotes holds slots, whose numbers change as other nodes come and go.
        String named = Sql.of(node.resource().text(), text)
                .resolvedText(index -> RelationName.of("", resource(index).id()));
        return readsLabels ? named + node.resource().folders() : named;
    }

    /** The config without any {@code #config}. */
    private static Config inYaml(Resource resource) {
        Map<String, Value> values = new TreeMap<>(resource.config().values());
        resource.overrides().forEach(values::putAll);
        return new Config(values);
    }

    private static Map<String, Value> settings(Resource resource, Config config) {
        Map<String, Value> settings = new TreeMap<>(config.values());
        if (resource.kind() == Kind.SOURCE || resource.kind() == Kind.UNIT_TEST || resource.kind() == Kind.EXPOSURE) {
            PROPERTIES.forEach(key -> resource.details().get(key).ifPresent(value -> settings.put(key, value)));
        }
        if (resource.kind() == Kind.ROUTINE) {
            Stream.of("arguments", "returns")
                    .forEach(key -> resource.details().get(key).ifPresent(value -> settings.put(key, value)));
        }
        return settings;
    }

    private String relation(int index) {
        return relations.computeIfAbsent(index, absent -> relation(resource(index)));
    }

    /**
     * The text that decides a node's database and name. It is taken from the resource, since a node may be disabled on
     * one target and so have no compiled form there.
     */
    private String relation(Resource resource) {
        String own = resource.text().content();
        String template = macros.all().isEmpty()
                ? own
                : own.concat(macros.reach(macros.calls(own)).ownText());
        Map<String, Value> settings = settings(resource, inYaml(resource));
        List<MatchResult> inTemplate = template.contains("config") ? namesIn(template, resource) : List.of();
        boolean literal = inTemplate.stream().allMatch(found -> found.group(2) != null)
                && inTemplate.stream().map(found -> found.group(1)).distinct().count() == inTemplate.size();
        if (literal) {
            inTemplate.forEach(found -> settings.put(found.group(1), Value.of(resource.position(), found.group(2))));
            resource.overrides().forEach(settings::putAll);
        }
        StringBuilder text = new StringBuilder(WrittenValues.ofSettings(settings, NAMING_KEYS::contains));
        text.append(literal ? "" : template);
        if (resource.kind().isRelation() && resource.kind() != Kind.SOURCE) {

            String naming = macros.reach(NAMING_MACROS).ownText();
            text.append(naming);
            if (Strings.CS.containsAny(naming, "folders", "fqn")) {
                text.append(resource.folders());
            }
            if (Strings.CS.containsAny(naming, "config", "tags")) {
                text.append(WrittenValues.ofSettings(settings, naming::contains));
                text.append(template.contains("config") ? template : "");
            }
        }
        return text + vars(resource, List.of(text.toString()));
    }

    private static List<MatchResult> namesIn(String template, Resource resource) {
        return resource.isOfDbt()
                ? NAME_IN_JINJA.matcher(template).results().toList()
                : Matches.startingWith(List.of("'", "\"", "#"), NAME_IN_TEMPLATE, template);
    }

    /** The node that each literal ref means, in order. */
    private List<Integer> named(CompiledNode node, String written) {
        List<Integer> named = new ArrayList<>();
        for (MatchResult call : Matches.startingWith(List.of("ref", "source"), REFERENCE, written)) {
            Reference.parse(call.group().replace("''", "'"))
                    .flatMap(reference -> compilation.renderer().references().find(reference, node.project()))
                    .ifPresent(named::add);
        }
        return named;
    }

    private Map<String, Value> writtenVars(Resource resource) {
        return compilation.project().declarations(resource.project()).writtenVars();
    }

    private String vars(Resource resource, List<String> texts) {
        Map<String, Value> vars = writtenVars(resource);
        if (vars.isEmpty()) {
            return "";
        }
        Stream<String> ofScript = resource.script().stream()
                .flatMap(script -> script.variables().stream())
                .map(name -> "$vars." + name);
        return WrittenValues.ofData(
                vars, UsedVars.in(Stream.concat(texts.stream(), ofScript).toList(), vars)::contains);
    }

    /**
     * The node that each ref means and its name, with the SQL of an ephemeral parent and the columns that a dynamic
     * node may ask for.
     */
    private String refs(CompiledNode node, String written, List<Integer> named) {
        StringBuilder text = new StringBuilder();
        named.forEach(index -> text.append(resource(index).id()).append('\n'));
        boolean computedBySurroundings = Strings.CS.containsAny(written, "target", "env", "run")
                && (node.resource().isOfDbt() ? JINJA_REFERENCE_BY_SURROUNDINGS : REFERENCE_BY_SURROUNDINGS)
                        .matcher(written)
                        .find();
        Set<String> parents = new TreeSet<>();
        named.forEach(index -> parents.add(resource(index).id() + relation(index)));
        for (CompiledNode parent : compilation.parents(node)) {
            // The name of a source that a script implies may hold a var, and so differ between targets.
            boolean impliedSource =
                    parent.kind() == Kind.SOURCE && parent.resource().isImplied();
            if (named.contains(parent.index()) || !(computedBySurroundings || impliedSource)) {
                parents.add(parent.id() + relation(parent.index()));
                if (parent.spec() instanceof BuildSpec.Ephemeral) {
                    parents.add(parent.id() + of(parent));
                }
                if (node.dynamic()) {
                    parents.add(parent.id() + (parent.columns().complete() ? columns(parent) : of(parent)));
                }
            }
        }
        return text + String.join("\n", parents);
    }

    private static List<String> columns(CompiledNode node) {
        return node.columns().columns().stream()
                .map(column -> column.name().quoted() + column.type().sql())
                .toList();
    }

    private static String contract(CompiledNode node) {
        boolean external = node.spec().readsFiles();
        if (node.kind() == Kind.MODEL && !node.config().flag("contract", "enforced") && !external) {
            return "";
        }
        // In a file with no header, even a column that has only a name moves the columns after it.
        boolean everyColumnCounts = node.kind() == Kind.LOAD || external;
        Resource.Details details = node.resource().details();
        List<String> lines = new ArrayList<>();
        for (Resource.Column column : details.columns()) {
            Map<String, Value> written = column.written().map();
            if (everyColumnCounts || COLUMN_KEYS.stream().anyMatch(written::containsKey)) {
                lines.add(column.name().key() + WrittenValues.ofSettings(written, COLUMN_KEYS::contains));
            }
        }
        details.constraints().forEach(constraint -> lines.add(constraint.unrendered()));
        return String.join("\n", lines);
    }

    private static String persistedDescriptions(CompiledNode node) {
        Resource.Details details = node.resource().details();
        String relation = node.config().flag("persist_docs", "relation") ? details.description() : "";
        if (!node.config().flag("persist_docs", "columns")) {
            return relation;
        }
        return relation
                + details.columns().stream()
                        .map(column -> column.name() + column.description())
                        .collect(joining("\n"));
    }

    private Resource resource(int index) {
        return compilation.project().resources().get(index);
    }
}
