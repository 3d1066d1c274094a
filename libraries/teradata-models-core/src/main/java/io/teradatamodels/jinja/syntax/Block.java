package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.SourceText;
import java.util.List;
import java.util.Map;

/**
 * A macro, test, snapshot, materialization or docs block at the top of a file. {@code text} is the whole of it, and
 * {@code body} its inside. The options hold a materialization's {@code adapter}.
 */
public record Block(String kind, String name, Map<String, String> options, SourceText text, SourceText body) {
    /** Finds the blocks without parsing their bodies, so that a broken macro harms only those who call it. */
    public static List<Block> in(SourceText file) {
        return new BlockFinder(file).blocks();
    }
}
