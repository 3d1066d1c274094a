package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.engine.request.WarningOptions;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a run was given, by the names of the properties: enough to give the same to a retry, and to compare two runs. */
public record RunArguments(Map<String, String> values) {
    /** It needs neither a profile nor a project that can be read, since a run that lacks them is recorded too. */
    public static RunArguments of(BuildRequest request, ProjectSource source, LocalDate date) {
        Invocation invocation = source.invocation();
        Selection selection = request.selection();
        Map<String, String> values = new HashMap<>(request.flags().arguments());
        values.put("which", request.cloning() ? "clone" : "build");
        values.put("kinds", request.kinds().stream().map(Kind::word).sorted().collect(joining(" ")));
        values.put("target", source.targetName().orElse(""));
        values.put("vars", source.varsToRecord());
        values.put("runDate", date.toString());
        values.put("select", selection.select());
        values.put("exclude", selection.exclude());
        values.put("selector", selection.selector());
        values.put("indirectSelection", selection.indirect().name().toLowerCase(Locale.ROOT));
        values.put("state", selection.state().location());
        values.put("deferState", selection.state().deferLocation());
        values.put("repository", invocation.repository().location().orElse(""));
        values.put(
                "warnError", Boolean.toString(invocation.reporting().warnings().all()));
        values.put("warnErrorOptions", invocation.reporting().warnings().byName());
        values.put("stateTarget", selection.state().target().orElse(""));
        values.put(
                "artifact", invocation.project().isJar() ? invocation.project().coordinates() : "");
        values.put("project", invocation.project().artifactId());
        values.put("projectFolder", folderName(invocation));
        return new RunArguments(values);
    }

    private static String folderName(Invocation invocation) {
        return String.valueOf(
                invocation.folders().root().toAbsolutePath().normalize().getFileName());
    }

    public RunArguments afterUnitTests() {
        Map<String, String> more = new HashMap<>(values);
        more.put("unitTests", "true");
        return new RunArguments(more);
    }

    RunArguments with(Map<String, String> changed) {
        Map<String, String> all = new TreeMap<>(values);
        all.putAll(changed);
        return new RunArguments(all);
    }

    /** What the ledger keeps of them. */
    RunArguments withoutSelection() {
        Map<String, String> kept = new TreeMap<>(values);
        kept.keySet()
                .removeAll(Set.of("select", "exclude", "selector", "indirectSelection", "project", "projectFolder"));
        kept.values().removeIf(String::isEmpty);
        return new RunArguments(kept);
    }

    /** Whether its date tells all that another run must know of the tables and views that it builds. */
    boolean isPlain() {
        return isReal() && get("vars").isEmpty() && kinds().contains(Kind.TEST);
    }

    RunArguments asPlainBuildFor(LocalDate date) {
        return with(Flags.NONE.arguments()).with(Map.of("which", "build", "kinds", "", "runDate", date.toString()));
    }

    /** For a run that repeats this one where an earlier one is retried. That folder may have a jar, and no checkout. */
    RunArguments asReplayAfter(RunArguments earlier) {
        RunArguments release = get("artifact").isPresent() ? this : earlier;
        return asReplay()
                .with(Map.of(
                        "fullRefresh",
                        "false",
                        "artifact",
                        release.text("artifact"),
                        "repository",
                        release.text("repository"),
                        "project",
                        earlier.text("project"),
                        "projectFolder",
                        earlier.text("projectFolder")));
    }

    RunArguments asReplay() {
        return with(Map.of("replay", "true"));
    }

    /** Whether it only applies a later date again, after a missed one. */
    public boolean isReplay() {
        return get("replay").isPresent();
    }

    public boolean isAtomic() {
        return Flags.of(values).has(Flags.Flag.ATOMIC);
    }

    public boolean needsUnitTests() {
        return get("unitTests").isPresent();
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name)).filter(value -> !value.isEmpty());
    }

    private String text(String name) {
        return get(name).orElse("");
    }

    /** Empty if the run took the profile's default, and the profile could not be read. */
    String target() {
        return text("target");
    }

    public Optional<LocalDate> date() {
        return get("runDate").map(LocalDate::parse);
    }

    /** Such as "the run for 2024-01-31 on 'prod'". */
    public String describe() {
        return "the run" + get("runDate").map(date -> " for " + date).orElse("")
                + get("target").map(name -> " on '" + name + "'").orElse("");
    }

    String describeWithVars() {
        return describe()
                + get("vars")
                        .map(vars -> " with the vars " + StringUtils.normalizeSpace(vars))
                        .orElse("");
    }

    /** The command that builds a selection as this run would. */
    String commandToBuild(String select) {
        return "mvn "
                + get("artifact")
                        .map(jar -> "teradata:apply -Dteradata.artifact=" + jar)
                        .orElse("teradata:build")
                + get("target").map(name -> " -Dteradata.target=" + name).orElse("")
                + " -Dteradata.runDate=" + text("runDate")
                + get("vars")
                        .map(vars -> " -Dteradata.vars='" + StringUtils.normalizeSpace(vars) + "'")
                        .orElse("")
                + " -Dteradata.select=" + select;
    }

    /** What to do once a model has been edited, as the end of a sentence. The retry of a jar does not see the edit. */
    String retryAfterAnEdit() {
        return get("artifact").isPresent()
                ? "apply the new release to it for " + text("runDate")
                        + " and each later date, in order. Then give this run up"
                : "run mvn teradata:retry";
    }

    public BuildRequest request() {
        Criteria.Indirect indirect = get("indirectSelection")
                .map(word -> Criteria.Indirect.valueOf(word.toUpperCase(Locale.ROOT)))
                .orElse(Criteria.Indirect.EAGER);
        State state = new State(text("state"), get("stateTarget"), text("deferState"));
        Selection selection = new Selection(text("select"), text("exclude"), text("selector"), indirect, state);
        return new BuildRequest(selection, kinds(), Flags.of(values), isClone());
    }

    public WarningOptions warnings() {
        return new WarningOptions(Boolean.parseBoolean(text("warnError")), text("warnErrorOptions"));
    }

    Set<Kind> kinds() {
        Optional<Set<String>> words = get("kinds").map(all -> Set.of(all.split(" ")));
        return Stream.of(Kind.values())
                .filter(kind -> words.isEmpty() || words.get().contains(kind.word()))
                .collect(toCollection(() -> EnumSet.noneOf(Kind.class)));
    }

    private boolean isClone() {
        return text("which").equals("clone");
    }

    /** The modules of a reactor may share a folder of results. A project that was renamed or moved, but not both, is still itself. */
    boolean isOf(Invocation invocation) {
        return get("project").isEmpty()
                || text("project").equals(invocation.project().artifactId())
                || text("projectFolder").equals(folderName(invocation));
    }

    /** Whether what this run builds is as good as what the other was to build. An empty build, a sampled one or a clone is no real build. */
    boolean standsInFor(RunArguments other) {
        return isReal() || agreesWith(other, "which", "empty", "sample");
    }

    boolean isReal() {
        return !isClone()
                && !Boolean.parseBoolean(text("empty"))
                && get("sample").isEmpty();
    }

    boolean isForSameRange(RunArguments other) {
        return agreesWith(other, "eventTimeStart", "eventTimeEnd");
    }

    boolean selectsLike(RunArguments other) {
        return agreesWith(other, "select", "exclude", "selector", "indirectSelection", "state");
    }

    boolean agreesWith(RunArguments other, String... names) {
        return Stream.of(names).allMatch(name -> text(name).equals(other.text(name)));
    }

    /** The vars of its command line. Those that could not be read count as none. */
    Map<String, Value> vars() {
        SourceText written =
                new SourceText(Position.startOf("teradata.vars"), text("vars").replace(Secrets.MASK, "secret"));
        return new Problems().attempt(() -> YamlReader.read(written).map()).orElse(Map.of());
    }

    /** Its date and its vars, as a message names them. */
    String inputs() {
        return text("runDate")
                + get("vars")
                        .map(vars -> " with the vars " + StringUtils.normalizeSpace(vars))
                        .orElse("");
    }

    /** The names of the vars to which two runs give different values. */
    Set<String> differingVars(RunArguments other) {
        Map<String, Value> mine = vars();
        Map<String, Value> theirs = other.vars();
        return Stream.concat(mine.keySet().stream(), theirs.keySet().stream())
                .filter(name -> !Optional.ofNullable(mine.get(name))
                        .map(Value::unrendered)
                        .equals(Optional.ofNullable(theirs.get(name)).map(Value::unrendered)))
                .collect(toSet());
    }

    boolean hasSameInputsAs(RunArguments other) {
        return agreesWith(other, "runDate") && differingVars(other).isEmpty();
    }

    boolean isForEarlierDateThan(RunArguments other) {
        return date().orElse(LocalDate.MIN).isBefore(other.date().orElse(LocalDate.MIN));
    }
}
