package io.teradatamodels.project;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.Strings;

/**
 * A node as its files give it, before any template has run.
 *
 * @param id dbt's unique id. dbt has no loads, so a load has the id of a table of the source {@code loads}. A routine has a model's.
 * @param project the project or package that has it
 * @param home where that project is
 * @param name for a source, the source's name and the table's with a dot between; for a version, as {@code orders_v2}
 * @param folders the folders that hold its file, below the one for its kind
 * @param text its template. A seed, a source or a generic test has none, and this only says where it is.
 * @param config from project.yml and its properties, so still without {@code #config}
 * @param overrides for a package's node, the configs of the project that uses it, which win over all of its own
 */
public record Resource(
        String id,
        Kind kind,
        String project,
        Home home,
        String name,
        List<String> folders,
        SourceText text,
        Config config,
        List<Map<String, Value>> overrides,
        Details details,
        Optional<ScriptRole> scriptRole) {
    /**
     * The folder of a node's project.
     *
     * @param prefix how the names of its files start in messages
     * @param isDbt whether it is a dbt project. Its tables are then made as dbt makes them, in whichever language a node is written.
     * @param upstream for a node that another team's project builds, and that this one only reads, the name of that project
     */
    public record Home(String prefix, boolean isDbt, Optional<String> upstream) {
        /** What its nodes take for the target's schema. An upstream project's is its name, unless the profile maps that to another. */
        public Name schema(Target target) {
            return upstream.map(target::database).orElse(target.schema());
        }
    }

    /**
     * What its properties say besides the config.
     *
     * @param relation a source's database and table
     * @param written all its properties, from the general to the specific: a source and its table, or a model and its version
     */
    public record Details(
            String description,
            List<Column> columns,
            List<Value> constraints,
            Optional<Version> version,
            Optional<RelationName> relation,
            Optional<GenericTest> test,
            List<Value> written) {
        public static final Details NONE =
                new Details("", List.of(), List.of(), Optional.empty(), Optional.empty(), Optional.empty(), List.of());

        /** Those of the table, and then those of its columns. */
        public List<Value> allConstraints() {
            List<Value> all = new ArrayList<>(constraints());
            columns().forEach(column -> all.addAll(column.constraints()));
            return all;
        }

        /** The most specific value of a property. */
        public Optional<Value> get(String key) {
            Optional<Value> found = Optional.empty();
            for (int level = written.size() - 1; level >= 0 && found.isEmpty(); level--) {
                found = written.get(level).get(key);
            }
            return found;
        }
    }

    /** {@code written} is all that the property file says of it. */
    public record Column(Name name, Position position, String description, Value written, List<Value> constraints) {
        public Optional<Value> dataType() {
            return written.get("data_type");
        }

        /** The declared type, if there is one and it is Teradata's. */
        public Optional<SqlType> type() {
            try {
                return dataType().map(Resource::type).filter(type -> !(type instanceof SqlType.Other));
            } catch (DiagnosticException onlyDocumentation) {
                return Optional.empty();
            }
        }
    }

    /** One version of the model {@code family}. The date of its deprecation may be empty. */
    public record Version(String family, String number, boolean latest, String deprecation) {}

    /** A use of the macro {@code test_NAME} on the node named {@code subject}. */
    public record GenericTest(String name, String subject, Optional<String> column, Map<String, Value> arguments) {
        /** A package's name before the test's, as in dbt_utils.equality, makes no difference. */
        public String macro() {
            return "test_".concat(name.substring(name.lastIndexOf('.') + 1));
        }
    }

    /** The id that it would have under another name. */
    public String idAs(String other) {
        return id(kind, project, other);
    }

    static String id(Kind kind, String project, String name) {
        if (kind == Kind.ROUTINE) {
            return "model." + project + "." + name;
        }
        return kind == Kind.LOAD ? "source." + project + ".loads." + name : kind.word() + "." + project + "." + name;
    }

    public Position position() {
        return text.start();
    }

    /** Its file within its own project, wherever that was unpacked. */
    public String path() {
        return Strings.CS.removeStart(position().file(), home.prefix());
    }

    /** Whether dbt's rules hold for it, since one of dbt's files defines it. */
    public boolean isOfDbt() {
        return scriptRole.isEmpty() && Language.isJinja(position());
    }

    Resource overriddenBy(List<Map<String, Value>> configs) {
        return new Resource(id, kind, project, home, name, folders, text, config, configs, details, scriptRole);
    }

    Resource playing(ScriptRole role, Config own) {
        return new Resource(id, kind, project, home, name, folders, text, own, overrides, details, Optional.of(role));
    }

    /** The BTEQ script that it runs, if it is one. Its text is then no template. */
    public Optional<BteqScript> script() {
        return scriptRole.flatMap(ScriptRole::script);
    }

    /** Whether it is there only because a script names its table. */
    public boolean isImplied() {
        return scriptRole.filter(ScriptRole::isImplied).isPresent();
    }

    public static SqlType type(Value written) {
        try {
            return SqlParser.parseDataType(written.text());
        } catch (SqlSyntaxException invalid) {
            throw new DiagnosticException(
                    written.position(),
                    "'" + written.text() + "' is not a Teradata type. " + invalid.getMessage(),
                    invalid.hint().orElse("Write a type such as VARCHAR(40) or DECIMAL(18,2)."));
        }
    }
}
