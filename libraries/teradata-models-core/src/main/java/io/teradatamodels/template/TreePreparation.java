package io.teradatamodels.template;

import io.teradatamodels.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.velocity.runtime.RuntimeInstance;
import org.apache.velocity.runtime.directive.Macro;
import org.apache.velocity.runtime.directive.VelocimacroProxy;
import org.apache.velocity.runtime.parser.node.ASTBlock;
import org.apache.velocity.runtime.parser.node.ASTReference;
import org.apache.velocity.runtime.parser.node.ASTText;
import org.apache.velocity.runtime.parser.node.Node;

/** Makes a parsed tree ready to render: strict about names, within a budget, and with its text as it was typed. */
final class TreePreparation {
    private final SourceText source;
    private final String shielded;
    private final int[] lineStarts;

    /** The offset that Velocity reports for each plain text of the main tree. */
    private final IdentityHashMap<Node, Integer> offsets = new IdentityHashMap<>();

    private final IdentityHashMap<String, List<Sql.Piece>> texts = new IdentityHashMap<>();

    TreePreparation(SourceText source, String shielded) {
        this.source = source;
        this.shielded = shielded;
        this.lineStarts = new int[StringUtils.countMatches(shielded, '\n') + 1];
        for (int line = 1; line < lineStarts.length; line++) {
            lineStarts[line] = shielded.indexOf('\n', lineStarts[line - 1]) + 1;
        }
    }

    /** Prepares the document's trees, and gives the places of its plain text as {@link Template#texts} holds them. */
    IdentityHashMap<String, List<Sql.Piece>> prepare(VelocityDocument document, RuntimeInstance runtime) {
        Node mainTree = (Node) document.getData();
        // Only the tokens know where the text stands, and initialising the tree discards them.
        locate(mainTree);
        document.initDocument();
        document.trees.forEach(tree -> prepare(tree, tree.equals(mainTree)));
        for (String name : document.getMacros().keySet()) {
            for (Macro.MacroArg parameter :
                    ((VelocimacroProxy) runtime.getVelocimacro(name, document, document)).getMacroArgs()) {
                if (parameter.defaultVal != null) {
                    parameter.defaultVal = GuardedNodes.around(parameter.defaultVal);
                }
            }
        }
        return texts;
    }

    private void locate(Node node) {
        if (node instanceof ASTText) {
            int line = Math.max(1, Math.min(node.getFirstToken().beginLine, lineStarts.length));
            offsets.put(node, lineStarts[line - 1] + node.getFirstToken().beginColumn - 1);
        }
        for (int i = 0; i < node.jjtGetNumChildren(); i++) {
            locate(node.jjtGetChild(i));
        }
    }

    private void prepare(Node node, boolean inMainTree) {
        int children = node.jjtGetNumChildren();
        for (int i = 0; i < children; i++) {
            prepare(node.jjtGetChild(i), inMainTree);
            node.jjtAddChild(GuardedNodes.around(node.jjtGetChild(i)), i);
        }
        if (node instanceof ASTBlock) {
            node.jjtAddChild(GuardedNodes.endOf(node), children);
        } else if (node instanceof ASTText text) {
            restore(text);
        } else if (node instanceof ASTReference reference && inMainTree) {
            // Velocity lets an unknown name pass as false inside #if.
            reference.strictRef = true;
        }
    }

    private void restore(ASTText node) {
        String text = node.getCtext();
        @SuppressWarnings("UnnecessaryStringConstructor") // The text is looked up by its identity.
        String unique = new String(Placeholders.restore(text));
        node.setCtext(unique);
        Integer expected = offsets.get(node);
        if (expected != null) {
            int lineStart = lineStarts[Math.max(1, Math.min(node.getLine(), lineStarts.length)) - 1];
            int start = shielded.startsWith(text, expected)
                    ? expected
                    : Math.max(lineStart, shielded.indexOf(text, lineStart));
            texts.put(unique, pieces(text, start));
        }
    }

    /**
     * Splits a text where characters are left out of the output. The last piece may be empty, and marks where the text
     * ends.
     */
    private List<Sql.Piece> pieces(String text, int start) {
        List<Sql.Piece> pieces = new ArrayList<>(1);
        int from = 0;
        for (int i = 0; i <= text.length(); i++) {
            if (i == text.length() || Placeholders.isNothing(text, i)) {
                if (from < i || i == text.length()) {
                    pieces.add(
                            new Sql.Piece(Placeholders.restore(text.substring(from, i)), source, start + from, true));
                }
                from = i + 1;
            }
        }
        return pieces;
    }
}
