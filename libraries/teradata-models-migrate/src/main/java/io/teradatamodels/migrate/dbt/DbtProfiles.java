package io.teradatamodels.migrate.dbt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.project.KeyTable;
import io.teradatamodels.project.Profiles;
import io.teradatamodels.project.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes profiles.yml from the dbt project's own, without its hosts and logons. */
final class DbtProfiles {
    private static final Map<String, String> HIDDEN = Map.of(
            "host",
            "HOST",
            "server",
            "HOST",
            "user",
            "USER",
            "username",
            "USER",
            "UID",
            "USER",
            "password",
            "PASSWORD",
            "pass",
            "PASSWORD",
            "PWD",
            "PASSWORD",
            "logdata",
            "LOGDATA",
            "account",
            "ACCOUNT");
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{\\s*env_var\\(\\s*['\"](\\w+)['\"].*");

    private DbtProfiles() {}

    /** The local target takes the schema and the mode of dbt's default output, which SQL and sources may rely on. */
    static String convert(String name, Optional<Value> profile, ImportReport report) {
        Map<String, Object> local = YamlText.map("type", "local");
        Map<String, Object> outputs = YamlText.map(Profiles.LOCAL, local);
        profile.map(found -> found.map("outputs")).orElse(Map.of()).forEach((target, output) -> {
            if (!output.text("type").equals("teradata")) {
                report.dropped(output.keyPosition(), "The output " + target + " is not for Teradata.");
                return;
            }
            outputs.put(target.equals(Profiles.LOCAL) ? "local_server" : target, settings(output, report));
            if (local.size() == 1 || target.equals(profile.orElseThrow().text("target"))) {
                copySchemaAndMode(output, local);
            }
            report.converted(
                    output.keyPosition(),
                    "The output " + target + ". Its host and its logon come from environment variables.");
        });
        if (outputs.size() == 1) {
            outputs.put("teradata", Migration.server("{{ env_var('TERADATA_DATABASE') }}", "ANSI"));
        }
        return YamlText.document(Map.of(name, YamlText.map("target", Profiles.LOCAL, "outputs", outputs)));
    }

    private static Map<String, Object> settings(Value output, ImportReport report) {
        Map<String, Object> settings = new LinkedHashMap<>();
        output.map().forEach((key, value) -> {
            if (HIDDEN.containsKey(key) || key.contains("proxy")) {
                settings.put(key, "{{ env_var('" + environmentVariable(key, value) + "') }}");
            } else if (!KeyTable.OUTPUT.names("teradata").contains(key)) {
                report.dropped(value.keyPosition(), key + " is no setting of a Teradata output.");
            } else if (value.content() != null) {
                settings.put(key, requireNonNull(value.plain()));
            }
        });
        return settings;
    }

    /** The variable that the setting already reads, or else a new one. */
    private static String environmentVariable(String key, Value value) {
        Matcher variable = VARIABLE.matcher(value.written());
        return variable.matches()
                ? variable.group(1)
                : "TERADATA_" + HIDDEN.getOrDefault(key, key.toUpperCase(Locale.ROOT));
    }

    /** A value with Jinja in it may need a variable that is not set, so it is not copied. */
    private static void copySchemaAndMode(Value output, Map<String, Object> local) {
        for (String key : List.of("schema", "tmode")) {
            String text = output.text(key);
            if (!text.isEmpty() && !text.contains("{")) {
                local.put(key, text);
            }
        }
    }
}
