package io.teradatamodels.migrate.batch.input;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.EarlierImports;
import io.teradatamodels.migrate.FreeNames;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.migrate.YamlText;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The variables of the imported scripts, which become vars of the same names. */
public final class ScriptVariables {
    private static final Pattern LOOKS_LIKE_VARIABLE = Pattern.compile("\\$(?=\\{\\w+[}:-]|[A-Za-z_])");

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, Position> places = new HashMap<>();
    private final Map<String, Position> used = new TreeMap<>();

    private final EarlierImports earlier;

    public ScriptVariables(EarlierImports earlier) {
        this.earlier = earlier;
        values.putAll(earlier.vars());
    }

    /** Gives a variable a value, and gives its var's name. That has a number if another script gave it another value.
     */
    public String define(String name, String value) {
        return FreeNames.first(
                name,
                free -> (values.containsKey(free) || !earlier.listsVar(free))
                        && values.computeIfAbsent(free, absent -> value).equals(value));
    }

    /** Notes where a variable first stands, for the report. */
    void seen(String name, Supplier<Position> position) {
        places.computeIfAbsent(name, absent -> position.get());
    }

    /** Text with each variable whose value is known filled in. */
    public String resolve(String text) {
        return VariableMarks.replace(text, name -> values.getOrDefault(name, VariableMarks.of(name)));
    }

    /** Writes text into a template. In a comment, a variable stays as the shell had it. */
    public void write(String text, Position position, TemplateText out) {
        String[] parts = text.split(VariableMarks.MARK, -1);
        for (int i = 0; i < parts.length; i++) {
            if (i % 2 == 0 || out.inComment()) {
                out.sql(i % 2 == 0 ? parts[i] : "${" + parts[i] + "}");
            } else {
                used.putIfAbsent(parts[i], position);
                out.code("#var(" + TemplateText.literal(parts[i]) + ")");
            }
        }
    }

    /** Text for a BTEQ script, in which a dollar sign that a shell left alone is kept from becoming a variable. */
    public String inScript(String text) {
        return VariableMarks.shown(LOOKS_LIKE_VARIABLE.matcher(text).replaceAll("\\\\\\$"));
    }

    /** Notes that the project reads a var. */
    public void use(String name, Position position) {
        used.putIfAbsent(name, position);
    }

    private String template(String text, Position position) {
        TemplateText out = new TemplateText();
        write(text, position, out);
        return out.toString();
    }

    /** Text as a value of YAML that is not a template, and so takes its vars in Jinja. */
    public String inYaml(String text, Position position) {
        return VariableMarks.replace(text, name -> {
            used.putIfAbsent(name, position);
            return "{{ var('" + name + "') }}";
        });
    }

    /** Text as a value inside {@code #config}. */
    public String inConfig(String text, Position position) {
        if (!VariableMarks.has(text)) {
            return TemplateText.literal(text);
        }
        String template = template(text, position);
        boolean isOneVariable = text.matches(VariableMarks.of("\\w+"));
        return isOneVariable ? template.replace("#var", "$project.var") : "\"" + template.replace("\"", "\"\"") + "\"";
    }

    /** The lines of the vars that project.yml lacks. One with no value stays a comment, so that leaving it unset is an error. */
    public String yaml(ImportReport report) {
        StringBuilder yaml = new StringBuilder();
        used.keySet().removeIf(earlier::listsVar);
        used.forEach((name, position) -> {
            String value = values.get(name);
            yaml.append(
                            value == null
                                    ? "  # " + name + ":"
                                    : "  " + YamlText.inline(name) + ": " + YamlText.inline(value))
                    .append('\n');
            if (value == null) {
                report.manual(
                        places.getOrDefault(name, position),
                        "Give the var " + name + " a value, in project.yml or with -Dteradata.vars='{" + name
                                + ": ...}'.");
            }
        });
        return yaml.toString();
    }
}
