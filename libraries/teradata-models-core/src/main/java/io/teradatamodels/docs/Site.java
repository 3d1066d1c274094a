package io.teradatamodels.docs;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.Json;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.project.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** A static site that opens from disk: one page, its scripts and style, and the project as data. */
public record Site(Compilation compilation, Findings findings, Secrets secrets) {
    /** How many nodes share a file of code. */
    private static final int CODE_PER_FILE = 100;

    private static final String LIBRARIES = "/META-INF/resources/webjars/";
    private static final List<String> ASSETS = List.of(
            "site.css",
            "data.js",
            "elements.js",
            "trace.js",
            "select.js",
            "search.js",
            "drawing.js",
            "graph.js",
            "node.js",
            "run.js",
            "site.js",
            LIBRARIES + "dagre/0.8.4/dist/dagre.min.js",
            LIBRARIES + "prismjs/1.30.0/components/prism-core.min.js",
            LIBRARIES + "prismjs/1.30.0/components/prism-sql.min.js");

    /** Writes the site, and gives its page. */
    public Path write(Path folder) {
        SiteData data = new SiteData(compilation, findings, secrets);
        OutputFiles.delete(folder.resolve("code"));
        OutputFiles.write(
                folder.resolve("project.js"),
                "const PROJECT = "
                        + data.index().put("codePerFile", CODE_PER_FILE).text(secrets) + ";\n");
        List<Json> code = data.code();
        for (int first = 0; first < code.size(); first += CODE_PER_FILE) {
            OutputFiles.write(
                    folder.resolve("code/" + first / CODE_PER_FILE + ".js"),
                    "receiveCode("
                            + new Json()
                                    .put("first", first)
                                    .put("nodes", code.subList(first, Math.min(code.size(), first + CODE_PER_FILE)))
                                    .text(secrets)
                            + ");\n");
        }
        ASSETS.forEach(asset -> OutputFiles.write(
                folder.resolve(StringUtils.substringAfterLast("/" + asset, '/')), Bundled.text(Site.class, asset)));
        Stream.of("dagre/0.8.4", "prismjs/1.30.0")
                .forEach(library -> OutputFiles.write(
                        folder.resolve("licenses/" + StringUtils.substringBefore(library, '/') + ".txt"),
                        Bundled.text(Site.class, LIBRARIES + library + "/LICENSE")));
        // A list of the relations, for readers and search engines that run no script.
        String names = compilation.nodes().values().stream()
                .filter(node -> node.kind().isRelation())
                .map(node -> "<li>"
                        + StringEscapeUtils.escapeHtml4(secrets.hide(node.kind().label() + " " + node.name()))
                        + "</li>")
                .collect(joining());
        Path index = folder.resolve("index.html");
        OutputFiles.write(index, Bundled.text(Site.class, "index.html").replace("<!-- nodes -->", names));
        return index;
    }
}
