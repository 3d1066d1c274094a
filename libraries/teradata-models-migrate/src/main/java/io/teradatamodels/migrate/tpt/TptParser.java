package io.teradatamodels.migrate.tpt;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Reads the language of TPT: job scripts, and files of job variables. */
final class TptParser {
    private static final int LONGEST_VALUE = 1 << 20;
    /**
     * One of TPT's operator templates, such as $LOAD.
     *
     * @param ownPrefix starts the names of the job variables that only this template reads
     * @param sharedPrefix starts the names of those that other templates read too
     */
    private record OperatorTemplate(String type, String ownPrefix, String sharedPrefix) {}

    private static final Map<String, OperatorTemplate> TEMPLATES = Map.of(
            "$LOAD",
            new OperatorTemplate("LOAD", "Load", "Target"),
            "$UPDATE",
            new OperatorTemplate("UPDATE", "Update", "Target"),
            "$STREAM",
            new OperatorTemplate("STREAM", "Stream", "Target"),
            "$INSERTER",
            new OperatorTemplate("INSERTER", "Inserter", "Target"),
            "$DDL",
            new OperatorTemplate("DDL", "DDL", "Target"),
            "$EXPORT",
            new OperatorTemplate("EXPORT", "Export", "Source"),
            "$SELECTOR",
            new OperatorTemplate("SELECTOR", "Selector", "Source"),
            "$FILE_READER",
            new OperatorTemplate("DATACONNECTOR PRODUCER", "FileReader", "Source"),
            "$FILE_WRITER",
            new OperatorTemplate("DATACONNECTOR CONSUMER", "FileWriter", "Target"));

    private final TokenCursor in;
    private final ImportReport report;
    /** The job variables. Those from a file win over a job's own SET. */
    private final Map<String, String> variables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final Map<Name, List<TptJob.Column>> schemas = new HashMap<>();
    private final Map<Name, String> schemaTables = new HashMap<>();
    private final Map<Name, TptJob.Operator> operators = new HashMap<>();
    private final List<TptJob.Apply> steps = new ArrayList<>();
    private String objection = "";
    private int depth;

    TptParser(SourceText source, Map<String, String> given, ImportReport report) {
        this.in = new TokenCursor(source);
        this.report = report;
        variables.putAll(given);
    }

    /** A file of job variables. */
    Map<String, String> variables() {
        while (!in.atEnd()) {
            if (!in.accept(",") && !in.accept(";")) {
                in.accept("SET");
                String name = in.take().text();
                in.expect("=");
                variables.put(name, value());
            }
        }
        return variables;
    }

    TptJob job() {
        while (!in.at("DEFINE", "JOB")) {
            if (in.accept("USING", "CHARACTER", "SET") || in.accept("USING", "CHAR", "SET")) {
                variables.put("tdm_character_set", value());
            } else if (!in.at("SET") || !statement("")) {
                in.take();
            }
        }
        report.converted(in.position(), "The job.");
        in.expect("DEFINE", "JOB");
        String name = in.take().text();
        in.until("(");
        block("");
        return new TptJob(name, List.copyOf(steps));
    }

    private void block(String comments) {
        if (++depth > 2) {
            throw in.error("A step cannot hold another.");
        }
        in.expect("(");
        while (!in.accept(")")) {
            if (!in.accept(";") && !statement(comments)) {
                throw in.error("Expected DEFINE, SET, STEP or APPLY here.");
            }
        }
        depth--;
    }

    private boolean statement(String above) {
        Position position = in.position();
        String comments = above + in.comments();
        if (in.accept("SET")) {
            String name = in.take().text();
            in.expect("=");
            variables.putIfAbsent(name, value());
            report.converted(
                    position,
                    "The job variable " + name + " is written out where it is used, unless it belongs to the logon.");
        } else if (in.accept("DEFINE", "SCHEMA")) {
            Name name = new Name(in.take().text());
            tableIn(in.until("(", ";")).ifPresent(table -> schemaTables.put(name, table));
            schemas.put(name, columns());
            report.converted(position, "The schema: the columns of its loads.");
        } else if (in.accept("DEFINE", "OPERATOR")) {
            operators.put(new Name(in.take().text()), operator(position));
        } else if (in.accept("STEP")) {
            in.until("(");
            block(comments);
        } else if (in.accept("APPLY")) {
            steps.add(apply(position, comments));
        } else {
            return false;
        }
        return true;
    }

    /** The table in {@code FROM TABLE DELIMITED 'name'} and its shorter forms. */
    private static Optional<String> tableIn(String words) {
        List<Token> tokens = SqlTokens.of(words);
        return tokens.stream().noneMatch(token -> token.is("DESCRIPTION"))
                ? tokens.stream()
                        .filter(token -> token.kind() == Token.Kind.STRING)
                        .map(Token::text)
                        .findFirst()
                : Optional.empty();
    }

    /** The columns of a schema. One that is taken from a table lists none. */
    private List<TptJob.Column> columns() {
        List<TptJob.Column> columns = new ArrayList<>();
        if (in.accept("(")) {
            do {
                columns.add(new TptJob.Column(new Name(in.take().text()), in.until(",")));
            } while (in.accept(",") && !in.at(")"));
            in.expect(")");
        }
        return columns;
    }

    private TptJob.Operator operator(Position position) {
        in.until("TYPE");
        in.expect("TYPE");
        String type = StringUtils.normalizeSpace(in.until(
                        "SCHEMA", "INPUT", "OUTPUT", "ATTRIBUTES", "ATTR", "ATTRS", "EXTERNAL", "MSGCATALOG", ";"))
                .toUpperCase(Locale.ROOT);
        in.until("SCHEMA", "ATTRIBUTES", "ATTR", "ATTRS", ";");
        Name schema = new Name(in.accept("SCHEMA") ? in.take().text() : "");
        in.until("ATTRIBUTES", "ATTR", "ATTRS", ";");
        Map<String, String> defaults =
                schemaTables.containsKey(schema) ? Map.of(TptJob.SCHEMA_TABLE, schemaTables.get(schema)) : Map.of();
        return new TptJob.Operator(position, type, schemas.getOrDefault(schema, List.of()), attributes(defaults));
    }

    private Map<String, String> attributes(Map<String, String> defaults) {
        Map<String, String> attributes = new LinkedHashMap<>(defaults);
        Optional.ofNullable(variables.get("tdm_character_set")).ifPresent(name -> attributes.put("characterset", name));
        if (in.accept("ATTRIBUTES", "(") || in.accept("ATTR", "(") || in.accept("ATTRS", "(")) {
            while (!in.accept(")")) {
                String name = "";
                while (!in.at("=") && !in.at(",") && !in.at(")")) {
                    name = in.take().text();
                }
                if (in.accept("=")) {
                    attributes.put(name.toLowerCase(Locale.ROOT), value());
                }
                in.accept(",");
            }
        }
        return attributes;
    }

    private TptJob.Apply apply(Position position, String comments) {
        objection = "";
        List<TptJob.Group> groups = new ArrayList<>();
        if (in.at("CASE")) {
            in.until("TO");
            objection = "it chooses its statements with CASE";
        }
        while (!in.at("TO")) {
            groups.add(group());
            in.accept(",");
        }
        in.expect("TO", "OPERATOR");
        TptJob.Operator consumer = reference();
        List<TptJob.Operator> producers = new ArrayList<>();
        while (in.accept("SELECT")) {
            String selected = in.until("FROM");
            in.expect("FROM", "OPERATOR");
            TptJob.Operator producer = reference();
            producers.add(producer);
            if (!selected.equals("*")
                    && !Stream.of(selected.split(",", -1))
                            .map(name -> new Name(StringUtils.unwrap(name.strip(), '"')))
                            .allMatch(name -> producer.schema().stream()
                                    .anyMatch(column -> column.name().equals(name)))) {
                objection = "its SELECT computes fields";
            }
            in.accept("UNION", "ALL");
        }
        if (!in.until(";").isEmpty()) {
            objection = "it filters rows, or has several consumers";
        }
        return new TptJob.Apply(position, comments, groups, consumer, producers, objection);
    }

    private TptJob.Group group() {
        Position position = in.position();
        List<String> statements = new ArrayList<>();
        if (in.accept("$INSERT")) {
            statements.add("$INSERT " + (in.at("TO") || in.at(",") ? "" : value()));
        } else if (in.accept("(")) {
            do {
                statements.add(in.accept("$INSERT") ? "$INSERT " : value());
            } while (in.accept(","));
            in.expect(")");
        } else {
            statements.add(value());
        }
        List<String> options = new ArrayList<>();
        while (!in.at("TO") && !in.at(",")) {
            options.add(in.take().keyword());
        }
        return new TptJob.Group(position, statements, String.join(" ", options));
    }

    /** {@code (name [instances] ATTRIBUTES (...))}, where the name may be a template's, with a schema. */
    private TptJob.Operator reference() {
        in.expect("(");
        Position position = in.position();
        String name = in.take().text();
        OperatorTemplate template = TEMPLATES.get(name.toUpperCase(Locale.ROOT));
        TptJob.Operator defined = template == null
                ? operators.getOrDefault(new Name(name), new TptJob.Operator(position, name, List.of(), Map.of()))
                : new TptJob.Operator(position, template.type(), List.of(), fromVariables(template));
        List<TptJob.Column> schema = defined.schema();
        Map<String, String> defaults = new LinkedHashMap<>(defined.attributes());
        if (in.accept("(")) {
            String named = in.until();
            schema = schemas.getOrDefault(new Name(named), schema);
            tableIn(named)
                    .or(() -> Optional.ofNullable(schemaTables.get(new Name(named))))
                    .ifPresent(table -> defaults.put(TptJob.SCHEMA_TABLE, table));
            in.expect(")");
        }
        in.until("ATTRIBUTES", "ATTR", "ATTRS");
        TptJob.Operator operator = new TptJob.Operator(
                defined.position(),
                defined.type(),
                schema.isEmpty() && schemas.size() == 1 && !defaults.containsKey(TptJob.SCHEMA_TABLE)
                        ? schemas.values().iterator().next()
                        : schema,
                attributes(defaults));
        in.until();
        in.expect(")");
        return operator;
    }

    /**
     * The attributes that job variables give a template. For FileName, FileReaderFileName wins over SourceFileName, and
     * that over FileName.
     */
    private Map<String, String> fromVariables(OperatorTemplate template) {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (String prefix : List.of("", template.sharedPrefix(), template.ownPrefix())) {
            variables.forEach((name, value) -> {
                if (Strings.CI.startsWith(name, prefix)) {
                    attributes.put(name.substring(prefix.length()).toLowerCase(Locale.ROOT), value);
                }
            });
        }
        return attributes;
    }

    /** Texts, numbers and variables joined by bars. An array is its items with commas between. */
    private String value() {
        StringBuilder text = new StringBuilder();
        do {
            if (in.accept("[")) {
                text.append(in.until("]").replaceAll("['\\s]", ""));
                in.expect("]");
            } else if (in.accept("@")) {
                String name = in.take().text();
                text.append(variables.getOrDefault(name, VariableMarks.of(name.replaceAll("\\W", "_"))));
            } else {
                in.accept("+");
                text.append(in.take().text());
            }
            if (text.length() > LONGEST_VALUE) {
                throw in.error("This value has more than " + LONGEST_VALUE + " characters.");
            }
        } while (in.accept("||")
                || (in.peek(0).kind() == Token.Kind.STRING && !in.peek(1).is("=")));
        return text.toString();
    }
}
