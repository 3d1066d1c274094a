package io.teradatamodels.manual;

import io.teradatamodels.diagnostic.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** A page of the manual. */
record Page(Path file, String text) {
    static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();

    /** A fenced block, with the path that the paragraph above it ends in. */
    record Block(String section, String language, Optional<String> path, String text) {}

    static Page of(String path) {
        return of(REPOSITORY.resolve(path));
    }

    static Page of(Path file) {
        return new Page(file, SourceText.read(REPOSITORY, file).content());
    }

    static List<Page> all() {
        try (Stream<Path> guides = Files.list(REPOSITORY.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(of("README.md"), of("CONTRIBUTING.md")),
                            guides.filter(file -> file.toString().endsWith(".md"))
                                    .sorted()
                                    .map(Page::of))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    String name() {
        return file.getFileName().toString();
    }

    /** The text below a heading of the second level. */
    String section(String heading) {
        return StringUtils.substringBefore(StringUtils.substringAfter(text, "\n## " + heading + "\n"), "\n## ");
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        String section = "";
        for (Node node : parts()) {
            if (node instanceof Heading heading && heading.getLevel() <= 2) {
                section = title(heading);
            } else if (node instanceof FencedCodeBlock block) {
                blocks.add(new Block(section, block.getInfo(), path(block), block.getLiteral()));
            }
        }
        return blocks;
    }

    List<String> anchors() {
        return parts().stream()
                .filter(Heading.class::isInstance)
                .map(heading -> title(heading)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** The first group of each match. */
    static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map((MatchResult match) -> match.group(1))
                .toList();
    }

    private List<Node> parts() {
        return Stream.iterate(Parser.builder().build().parse(text).getFirstChild(), node -> node != null, Node::getNext)
                .toList();
    }

    private static String title(Node heading) {
        return TextContentRenderer.builder().build().render(heading).strip();
    }

    private static Optional<String> path(FencedCodeBlock block) {
        return block.getPrevious().getLastChild() instanceof Text end
                        && end.getLiteral().equals(":")
                        && end.getPrevious() instanceof Code code
                ? Optional.of(code.getLiteral())
                : Optional.empty();
    }

    @Override
    public String toString() {
        return name();
    }
}
