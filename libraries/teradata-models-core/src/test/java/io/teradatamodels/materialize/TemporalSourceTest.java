package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporalSourceTest {
    @Test
    void modelsReadASampleThatIsDeclaredTemporal(@TempDir Path root) throws SQLException {
        try (TestProject project = new TestProject(root)) {
            project.properties("""
          sources:
            - name: cover
              tables:
                - name: policies
                  columns:
                    - {name: valid, data_type: PERIOD(DATE) AS VALIDTIME}
                    - {name: known, data_type: PERIOD(TIMESTAMP(6) WITH TIME ZONE) AS TRANSACTIONTIME}
          """)
                    .file("src/test/sources/cover/policies.csv", """
          id,premium,valid
          1,10,"(2010-01-01, 2015-01-01)"
          1,12,"(2015-01-01, 9999-12-31)"
          """)
                    .model("today", "SELECT * FROM #source('cover', 'policies')")
                    .model(
                            "earlier",
                            "#config({'materialized': 'table'})\nVALIDTIME AS OF DATE '2012-01-01' SELECT * FROM #source('cover', 'policies')")
                    .model(
                            "every",
                            "#config({'materialized': 'incremental', 'unique_key': 'since'})\nNONSEQUENCED VALIDTIME SELECT premium, BEGIN(valid) AS since FROM #source('cover', 'policies')");
            assertThat(project.warnings()).isEmpty();
            project.build().build();
            assertThat(project.rows("today")).containsExactly("1|12");
            assertThat(project.rows("earlier")).containsExactly("1|10");
            assertThat(project.rows("every")).containsExactly("10|2010-01-01", "12|2015-01-01");
        }
    }
}
