package io.teradatamodels.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.ExportCommand;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Selection;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExportTest extends InBothModes {
    @BeforeEach
    void fill() {
        project.source(
                "id INTEGER, label VARCHAR(20) CHARACTER SET UNICODE, paid DATE",
                "-1, '=1+1', DATE '2024-01-31'",
                "2, '', NULL",
                "3, 'null', NULL",
                "4, 'a;\"€', NULL");
    }

    @Test
    void aModelWritesItsFilesOnceItIsPublished() {
        project.runDate = Optional.of(LocalDate.of(2024, 6, 1));
        project.copy(
                        "export: [{file: 'out/m_${run.date}.csv', order_by: id}, {file: out/sheet.csv, spreadsheet: true, delimiter: ';', header: false, null_marker: '?', order_by: id}]")
                .build();
        assertThat(project.read("out/m_2024-06-01.csv"))
                .isEqualTo("id,label,paid\n-1,=1+1,2024-01-31\n2,\"\",\n3,\"null\",\n4,\"a;\"\"€\",\n");
        assertThat(project.read("out/sheet.csv"))
                .isEqualTo("-1;'=1+1;2024-01-31\n2;\"\";?\n3;null;?\n4;\"a;\"\"€\";?\n");
    }

    @Test
    void aFailureLeavesTheOldFile() {
        project.file("out/m.csv", "old").copy("export: {file: out/m.csv, encoding: US-ASCII}");
        assertThat(project.failure("m")).contains("Cannot write");
        assertThat(project.read("out/m.csv")).isEqualTo("old");
        assertThat(root.resolve("out").toFile().list()).containsExactly("m.csv");
    }

    @Test
    void aQueryComesBackThroughALoad() {
        new ExportCommand(Optional.of("SELECT * FROM src"), Selection.ALL, Map.of("file", "out/rows.csv.gz"))
                .run(project.workbench());
        project.file("src/main/loads/back.yml", "loads: [{name: back, files: out/*.csv}]")
                .build();
        assertThat(project.rows("back")).isEqualTo(project.rows("src"));
    }
}
