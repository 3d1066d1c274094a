package io.teradatamodels.docs;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.gson.Gson;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Name;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jspecify.annotations.Nullable;

/**
 * A static site that opens from disk: one page, its script and style, and the project as data. Users' text reaches the page
 * only as text, or as Markdown that was rendered here with its HTML escaped and its links checked.
 */
public record Site(Compilation compilation, Optional<RunResults> results, Secrets secrets) {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
    private static final Parser MARKDOWN =
            Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer HTML = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .build();
    private static final Map<String, String> ASSETS = Map.of(
            "site.js",
            "site.js",
            "site.css",
            "site.css",
            "dagre.min.js",
            "/META-INF/resources/webjars/dagre/0.8.4/dist/dagre.min.js");

    private record Column(String name, String type, String description) {}

    private record Page(
            String id,
            String name,
            String kind,
            String materialization,
            String relation,
            String file,
            String description,
            List<String> tags,
            List<String> parents,
            List<Column> columns,
            String column,
            String template,
            String compiled,
            String status,
            @Nullable Long count) {}

    /** Writes the site, and gives its page. */
    public Path write(Path folder) {
        Map<String, RunResults.Entry> last = results.stream()
                .flatMap(run -> run.entries().stream())
                .collect(toMap(RunResults.Entry::id, entry -> entry, (first, second) -> second));
        List<Page> pages = compilation.nodes().values().stream()
                .map(node -> page(node, Optional.ofNullable(last.get(node.id()))))
                .toList();
        Map<String, Object> project = new TreeMap<>(Map.of(
                "name",
                compilation.project().name(),
                "overview",
                markdown(compilation.project().overview()),
                "nodes",
                pages,
                "lastRun",
                results.map(run -> "on '" + run.target() + "' at "
                                + run.startedAt().truncatedTo(ChronoUnit.SECONDS))
                        .orElse("")));
        OutputFiles.write(folder.resolve("project.js"), "const PROJECT = " + new Gson().toJson(project) + ";\n");
        ASSETS.forEach((name, resource) -> OutputFiles.write(folder.resolve(name), resource(resource)));
        // A list of the nodes, for readers and search engines that run no script.
        String names = pages.stream()
                .map(page ->
                        "<li>" + org.apache.commons.text.StringEscapeUtils.escapeHtml4(page.kind() + " " + page.name())
                                + "</li>")
                .collect(joining());
        Path index = folder.resolve("index.html");
        OutputFiles.write(index, resource("index.html").replace("<!-- nodes -->", names));
        return index;
    }

    private Page page(CompiledNode node, Optional<RunResults.Entry> result) {
        Resource.Details details = node.resource().details();
        Map<Name, Column> columns = new LinkedHashMap<>();
        if (!node.isTest()) {
            node.columns()
                    .columns()
                    .forEach(column -> columns.put(
                            column.name(),
                            new Column(
                                    column.name().text(),
                                    column.type().equals(Scalar.UNKNOWN)
                                            ? ""
                                            : column.type()
                                                    .sql()
                                                    .replaceAll(" CHARACTER SET LATIN|( NOT)? CASESPECIFIC", ""),
                                    "")));
        }
        details.columns()
                .forEach(column -> columns.merge(
                        column.name(),
                        new Column(
                                column.name().text(),
                                column.dataType().map(Value::text).orElse(""),
                                markdown(column.description())),
                        (found, declared) -> new Column(
                                found.name(),
                                found.type().isEmpty() ? declared.type() : found.type(),
                                declared.description())));
        List<String> parents = compilation.parents(node).stream()
                .sorted(Comparator.comparing(parent -> details.test()
                        .filter(test -> test.subject().equals(parent.name()))
                        .isEmpty()))
                .map(CompiledNode::id)
                .toList();
        return new Page(
                node.id(),
                node.name(),
                node.kind().word(),
                node.materialization(),
                node.isBuilt() || node.kind() == Kind.SOURCE ? node.relation().toString() : "",
                node.position().file(),
                markdown(details.description()),
                node.config().texts("tags"),
                parents,
                List.copyOf(columns.values()),
                details.test()
                        .flatMap(Resource.GenericTest::column)
                        .map(name -> StringUtils.unwrap(name, '"'))
                        .orElse(""),
                secrets.hide(node.resource().text().content()),
                secrets.hide(compilation.renderer().compiled(node).orElse("")),
                result.map(entry -> entry.status().word()).orElse(""),
                result.filter(entry -> entry.count().isPresent())
                        .map(entry -> entry.count().getAsLong())
                        .orElse(null));
    }

    /** An image would be fetched from wherever it points, so it becomes a link. */
    private String markdown(String text) {
        org.commonmark.node.Node document = MARKDOWN.parse(secrets.hide(text));
        document.accept(new AbstractVisitor() {
            @Override
            public void visit(Image image) {
                Link link = new Link(image.getDestination(), image.getTitle());
                while (image.getFirstChild() != null) {
                    link.appendChild(image.getFirstChild());
                }
                image.insertBefore(link);
                image.unlink();
            }
        });
        return HTML.render(document);
    }

    private static String resource(String name) {
        return Bundled.text(Site.class, name);
    }
}
