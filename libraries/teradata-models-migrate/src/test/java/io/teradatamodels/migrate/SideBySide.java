package io.teradatamodels.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.script.ScriptReader;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** A script's own requests on one local database, and the project that it was imported to on another. */
final class SideBySide implements AutoCloseable {
    final Imports imports;
    final TestProject original;
    final TestProject imported;
    private final String script;
    private LocalDate day = LocalDate.of(2024, 3, 1);

    /** The first of {@code setUp} creates the source. It is imported too, which shows that the source is no view. */
    SideBySide(Path folder, String script, String... setUp) {
        this.script = script;
        this.imports = new Imports(folder)
                .file("job.bteq", script)
                .file("source.ddl", setUp[0] + ";")
                .run(ImportCommand.Format.BTEQ);
        TransactionMode mode = script.contains("TRANSACTION ANSI") ? TransactionMode.ANSI : TransactionMode.TERA;
        this.original = new TestProject(folder.resolve("original"), mode);
        this.imported = imports.open(mode);
        both("CREATE DATABASE dw AS PERM = 1e9");
        both(setUp);
    }

    SideBySide both(String... requests) {
        original.execute(requests);
        imported.execute(requests);
        return this;
    }

    /** Runs both for the next day, and gives the rows of a query once they agree on them. */
    List<String> run(String query) {
        runAsBteq(original, script);
        day = day.plusDays(1);
        imported.runDate = Optional.of(day);
        imported.build();
        assertThat(imported.rows(query)).isEqualTo(original.rows(query));
        return imported.rows(query);
    }

    /** As BTEQ would, which goes on after an error. */
    static void runAsBteq(TestProject target, String script) {
        try (Connection session = target.connect();
                Statement statement = session.createStatement()) {
            int code = 0;
            long count = 0;
            int times = 1;
            String label = "";
            for (Part each : ScriptReader.read(script)) {
                Part part = each instanceof Part.If test
                                && label.isEmpty()
                                && test.condition().orElseThrow().holds(code, 0, count)
                        ? test.action()
                        : each;
                if (!label.isEmpty()) {
                    label = part instanceof Part.Command command && command.isLabel(label) ? "" : label;
                } else if (part instanceof Part.Command command && command.is("QUIT")) {
                    return;
                } else if (part instanceof Part.Command command && command.is("GOTO")) {
                    label = command.arguments();
                } else if (part instanceof Part.Command command && command.is("REPEAT")) {
                    times = Integer.parseInt(command.arguments());
                } else if (part instanceof Part.Request) {
                    try {
                        code = 0;
                        for (; times > 1; times--) {
                            statement.execute(part.span().of(script));
                        }
                        count = statement.execute(part.span().of(script)) ? 0 : statement.getUpdateCount();
                        for (ResultSet rows = statement.getResultSet(); rows != null && rows.next(); ) {
                            count++;
                        }
                    } catch (SQLException failure) {
                        code = failure.getErrorCode();
                    }
                }
            }
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    @Override
    public void close() throws SQLException {
        original.close();
        imported.close();
    }
}
