package io.teradatamodels.dbt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.library.DbtLibrary;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of dbt's context that tells of the run and talks to its user: flags, the target, the environment, logs and errors. */
record RunVariables(DbtHost host) {
    /** The release whose context this follows. */
    private static final String DBT_VERSION = "1.11.0";

    Optional<Object> find(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "execute" -> host.executes();

                    case "project_name" -> host.project().name();
                    case "dbt_version" -> DBT_VERSION;
                    case "invocation_id" -> host.run().id();
                    case "run_started_at" -> DbtLibrary.moment(host.run().startedAt());
                    case "thread_id" -> Thread.currentThread().getName();
                    case "flags" -> (JinjaObject) this::flag;
                    case "invocation_args_dict" -> invocation();
                    case "env_var" -> (JinjaFunction) this::environmentVariable;
                    case "log" ->
                        (JinjaFunction)
                                arguments -> Python.isTrue(arguments.get(1, "info", false)) ? print(arguments) : "";
                    case "print" -> (JinjaFunction) this::print;
                    case "exceptions" -> (JinjaObject) this::exception;
                    default -> null;
                });
    }

    /** The little of dbt's runtime config that packages read: the project's name, the command's arguments, and each package's version. */
    Map<String, Object> settings() {
        Map<String, Object> packages = new LinkedHashMap<>();
        host.project()
                .packages()
                .forEach((name, declared) -> packages.put(
                        name,
                        Map.of(
                                "project_name",
                                name,
                                "version",
                                declared.dbt()
                                        .map(dbt -> dbt.written().text("version"))
                                        .orElse(""))));
        Map<String, Object> arguments = invocation();
        return Map.of(
                "project_name",
                host.project().name(),
                "dependencies",
                packages,
                "args",
                arguments,
                "cli_vars",
                requireNonNull(arguments.get("vars")));
    }

    Map<String, @Nullable Object> target(String asker) {
        Target own = host.project().target();
        Map<String, @Nullable Object> target = Target.asDbtShows(
                own.inSchema(host.project().declarations(asker).home().schema(own))
                        .visible());
        host.project()
                .declarations(host.project().name())
                .dbt()
                .ifPresent(dbt -> target.put("profile_name", dbt.written().text("profile")));
        return target;
    }

    private Object flag(String name) {
        return switch (name) {
            case "FULL_REFRESH" -> host.run().fullRefresh();
            case "EMPTY" -> host.run().buildsEmpty();
            case "WHICH" -> command();
            case "WARN_ERROR" -> host.run().warnings().fails(Topic.OTHER);
            case "STORE_FAILURES", "DEBUG" -> false;
            default -> Undefined.named("flags." + name);
        };
    }

    /** Outside a node, only the hooks of a run have variables of their own. */
    private String command() {
        return host.node().isEmpty() && host.variables().isEmpty() ? "run-operation" : "build";
    }

    private Map<String, Object> invocation() {
        Map<String, @Nullable Object> vars = new LinkedHashMap<>();
        host.project().declarations(host.project().name()).writtenVars().forEach((name, value) -> {
            if (value.position().file().equals("teradata.vars")) {
                vars.put(name, value.asPython());
            }
        });
        Map<String, Object> arguments = new LinkedHashMap<>();
        arguments.put("which", command());
        arguments.put("target", host.project().target().name());
        arguments.put("full_refresh", host.run().fullRefresh());
        arguments.put("empty", host.run().buildsEmpty());
        arguments.put("vars", vars);
        arguments.put("run_date", host.run().date().toString());
        return arguments;
    }

    private @Nullable Object environmentVariable(CallArguments arguments) {
        String name = arguments.text(0, "var");
        if (name.startsWith(Secrets.PREFIX)) {
            throw new DiagnosticException(
                    name + " is a secret, which only profiles.yml may read.", "Use a variable of another name.");
        }
        Object value = host.environment().containsKey(name)
                ? host.environment().get(name)
                : arguments.get(1, "default", Undefined.named(name));
        if (value instanceof Undefined) {
            throw new DiagnosticException(
                    "The environment variable " + name + " is not set.",
                    "Set it, or give a default: env_var('" + name + "', 'value').");
        }
        return value;
    }

    /** The first pass says nothing, since the second would say it again. */
    private String print(CallArguments arguments) {
        if (host.executes()) {
            host.log(arguments.text(0, "msg"));
        }
        return "";
    }

    private String warn(CallArguments arguments) {
        if (host.executes()) {
            Diagnostic warning =
                    Diagnostic.warning(arguments.text(0, "msg"), "").about(Topic.JINJA_WARNING);
            host.run().warnings().enforce(List.of(warning), shown -> host.log(shown.message()));
        }
        return "";
    }

    private JinjaFunction exception(String name) {
        if (name.equals("warn")) {
            return this::warn;
        }
        return arguments -> {
            boolean hasMessage = name.startsWith("raise_");
            throw new DiagnosticException(
                    hasMessage
                            ? arguments.text(0, "msg").strip()
                            : name.replace('_', ' ') + ": " + Python.repr(arguments.positional()),
                    "");
        };
    }
}
