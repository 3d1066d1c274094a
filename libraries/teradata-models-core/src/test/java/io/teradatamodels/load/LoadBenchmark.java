package io.teradatamodels.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.project.ExportFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads and exports generated rows. Run it with -Dtest=LoadBenchmark -DargLine=-Xmx256m. -Drows=1000,5000 gives other sizes. */
class LoadBenchmark {
    private static final List<Integer> SIZES = Stream.of(
                    System.getProperty("rows", "100000,1000000,10000000").split(","))
            .map(Integer::valueOf)
            .toList();

    @TempDir
    Path root;

    @Test
    void loadsAndExports() throws IOException, SQLException {
        for (int rows : SIZES) {
            try (TestProject project = new TestProject(Files.createDirectory(root.resolve("rows" + rows)))) {
                try (BufferedWriter file = Files.newBufferedWriter(project.root.resolve("orders.csv"))) {
                    file.write("id,customer,placed_on,amount\n");
                    for (int id = 0; id < rows; id++) {
                        file.write(id + ",customer " + id % 5000 + "," + LocalDate.ofEpochDay(18_000 + id % 1000) + ","
                                + id % 997 + ".25\n");
                    }
                }
                project.file(
                        "src/main/loads/orders.yml",
                        "loads: [{name: orders, files: orders.csv, operator: load, columns: [{name: id, data_type: INTEGER}, {name: customer, data_type: VARCHAR(20)}, {name: placed_on, data_type: DATE}, {name: amount, data_type: 'DECIMAL(9,2)'}]}]");
                long start = System.nanoTime();
                project.build();
                long loaded = System.nanoTime();
                project.models()
                        .export(RowSource.nodes(new Selection("orders", "")), Optional.of(ExportFile.at("out.csv")));
                System.out.printf(
                        "%,d rows: load %.1f s, export %.1f s, heap limit %d MB%n",
                        rows,
                        (loaded - start) / 1e9,
                        (System.nanoTime() - loaded) / 1e9,
                        Runtime.getRuntime().maxMemory() >> 20);
                assertThat(Files.size(project.root.resolve("out.csv")))
                        .isEqualTo(Files.size(project.root.resolve("orders.csv")));
            }
        }
    }
}
