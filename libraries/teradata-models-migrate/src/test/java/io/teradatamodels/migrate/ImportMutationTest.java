package io.teradatamodels.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.migrate.bteq.BteqImporter;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.migrate.dbt.DbtImporter;
import io.teradatamodels.migrate.tpt.TptImporter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.Arguments;

/** However an input is damaged, an importer gives an account of it or a clear refusal, and never a crash. */
class ImportMutationTest {
    private static final List<String> PIECES = List.of(
            "'",
            "\"",
            "(",
            ")",
            ";",
            "\n",
            "{{",
            "}}",
            "{%",
            "%}",
            "/*",
            "${",
            "@",
            ",",
            ".",
            ":",
            "-",
            "[",
            "#",
            "=",
            "\n.IF ",
            "\n.ENDIF\n",
            " ALL ",
            "1e999");

    @TempDir
    Path folder;

    private static String damage(String text, Random random) {
        StringBuilder damaged = new StringBuilder(text);
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(damaged.length() + 1);
            int end = Math.min(damaged.length(), at + random.nextInt(12));
            switch (random.nextInt(3)) {
                case 0 -> damaged.delete(at, end);
                case 1 -> damaged.insert(at, PIECES.get(random.nextInt(PIECES.size())));
                default -> damaged.insert(random.nextInt(damaged.length() + 1), damaged.substring(at, end));
            }
        }
        return damaged.toString();
    }

    private void survives(Migration.Importer importer, Imports imports, List<String> names) {
        Migration migration =
                new Migration(Originals.of(imports.from, UTF_8), new NewProject("shop"), new ImportReport());
        try {
            importer.convert(migration);
        } catch (DiagnosticException refused) {
            assertThat(refused.diagnostics().get(0).position().orElseThrow().file())
                    .isEqualTo("dbt_project.yml");
            return;
        }
        assertThat(names).allMatch(migration.report()::mentions);
    }

    private void mutate(Migration.Importer importer, String extension, List<String> texts) {
        Random random = new Random(Long.getLong("seed", 9));
        // An import of dbt compiles the project, which takes longer.
        int rounds = Integer.getInteger("rounds", extension.equals(".sql") ? 4 : 20);
        for (int round = 0; round < rounds; round++) {
            Imports imports = new Imports(folder.resolve("round" + round));
            List<String> names = IntStream.range(0, texts.size())
                    .mapToObj(i -> (extension.equals(".sql") ? "models/" : "") + "f" + i + extension)
                    .toList();
            IntStream.range(0, texts.size()).forEach(i -> imports.file(names.get(i), damage(texts.get(i), random)));
            survives(
                    importer,
                    imports.file("dbt_project.yml", "name: shop")
                            .file("macros/all.sql", damage(DbtImportTest.MACROS, random)),
                    names);
        }
    }

    @Test
    void bteq() {
        List<Arguments> shapes = BteqShapesTest.shapes().toList();
        mutate(
                BteqImporter::convert,
                ".bteq",
                IntStream.range(0, shapes.size())
                        .mapToObj(i -> "DATABASE dw" + i + ";\n" + shapes.get(i).get()[2])
                        .toList());
    }

    @Test
    void tpt() {
        mutate(
                TptImporter::convert,
                ".tpt",
                Collections.nCopies(8, List.of(TptImportTest.LONG_HAND, TptImportTest.FASTLOAD)).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    @Test
    void jinja() {
        mutate(
                DbtImporter::convert,
                ".sql",
                DbtImportTest.PLAIN.values().stream().toList());
    }

    @Test
    void dbtYaml() {
        Random random = new Random(Long.getLong("seed", 9));
        for (int round = 0; round < Integer.getInteger("rounds", 6); round++) {
            Imports imports = DbtImportTest.shop(folder.resolve("round" + round));
            String name = List.of("dbt_project.yml", "transform/schema.yml", "profiles.yml")
                    .get(round % 3);
            imports.file(
                    name, damage(Originals.of(imports.from, UTF_8).read(name).content(), random));
            survives(DbtImporter::convert, imports, List.of(name));
        }
    }

    @Test
    void refusesWhatNestsTooDeeply() {
        Imports imports = new Imports(folder)
                .file("dbt_project.yml", "name: shop")
                .file("models/a.sql", "{{ " + "(".repeat(100_000))
                .file("models/b.sql", "{% if x %}".repeat(100_000))
                .run(ImportCommand.Format.DBT);

        assertThat(imports.report()).contains("nests more than 64 deep", "Tags nest more than 64 deep");
    }
}
