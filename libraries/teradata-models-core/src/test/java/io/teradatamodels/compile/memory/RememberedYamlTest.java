package io.teradatamodels.compile.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.FileTexts;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.YamlReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RememberedYamlTest {
    @TempDir
    Path folder;

    @Test
    void comesBackAsItWasParsed() {
        Map<String, FileTexts.Parsed> files = Map.of("a.yml", parsed("a.yml", """
                base: &base {z: 007, a: [1, -2.50, 1e3, yes, ~, '', 2024-01-31, "é\\n"]}
                other:
                  <<: *base
                  empty: []
                """));

        Map<String, FileTexts.Parsed> read = saved(files, Secrets.NONE).yaml("this build");

        assertThat(read).isEqualTo(files);
        assertThat(read.get("a.yml").value().map("base").keySet()).containsExactly("z", "a");
    }

    @Test
    void isNotUsedByAnotherBuildOfTheProduct() {
        assertThat(saved(Map.of("a.yml", parsed("a.yml", "a: 1")), Secrets.NONE).yaml("a later build"))
                .isEmpty();
    }

    @Test
    void leavesOutSecretsAndWhatWouldNotComeBack() {
        Map<String, FileTexts.Parsed> files = Map.of(
                "plain.yml", parsed("plain.yml", "a: 1"),
                "comment.yml", parsed("comment.yml", "a: 1 # hunter22"),
                "escaped.yml", parsed("escaped.yml", "a: \"hunter\\x32\\x32\""),
                "long.yml", parsed("long.yml", "a: 12345678901"),
                "infinite.yml", parsed("infinite.yml", "a: .inf"));

        assertThat(saved(files, new Secrets(Set.of("hunter22"))).yaml("this build"))
                .containsOnlyKeys("plain.yml");
    }

    private CompileMemory saved(Map<String, FileTexts.Parsed> files, Secrets secrets) {
        CompileMemory memory = new CompileMemory();
        memory.rememberYaml("this build", files, new Storable(secrets));
        memory.save(folder, Set.of());
        return CompileMemory.read(folder);
    }

    private static FileTexts.Parsed parsed(String file, String yaml) {
        SourceText text = new SourceText(Position.startOf(file), yaml);
        return new FileTexts.Parsed(text, YamlReader.read(text));
    }
}
