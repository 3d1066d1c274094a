package io.teradatamodels.editor;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an editor on a project of two seeds. */
abstract class InAnEditor {
    TestEditor editor;

    @BeforeEach
    void open(@TempDir Path folder) {
        editor = new TestEditor(folder.resolve("my shop"))
                .file("src/main/seeds/sales.csv", "id,shop,amount\n1,north,10.50\n2,south,7.25\n")
                .file("src/main/seeds/shops.csv", "shop,town\nnorth,Bodo\nsouth,Arendal\n");
    }

    @AfterEach
    void close() {
        editor.close();
    }

    TeradataModels models() {
        return TeradataModels.configure(editor.root)
                .artifactId("shop")
                .target("local")
                .load();
    }

    void build() throws InterruptedException {
        assertThat(models().build(Selection.ALL, Flags.of()).failures()).isEmpty();
    }

    List<List<String>> rows(String query) {
        return models().show(RowSource.query(query), 100);
    }
}
