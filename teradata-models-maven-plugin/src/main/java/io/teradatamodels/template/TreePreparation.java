package io.teradatamodels.template;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.velocity.runtime.parser.Token;
import org.apache.velocity.runtime.parser.node.ASTReference;
import org.apache.velocity.runtime.parser.node.ASTText;
import org.apache.velocity.runtime.parser.node.Node;

/** Makes a parsed tree ready to render: strict about names, and with the place of each piece of its text. */
final class TreePreparation {
    private TreePreparation() {}

    static void initialise(Template template, String text) {
        int[] lineStarts = IntStream.iterate(0, start -> start >= 0, start -> nextLine(text, start))
                .toArray();
        List<Node> nodes = new ArrayList<>();
        gather(template.tree(), nodes);
        // Initialising a tree discards its tokens, which alone know where its text stands.
        List<Token> tokens = nodes.stream().map(Node::getFirstToken).toList();
        template.parsed.initDocument();
        for (int i = 0; i < nodes.size(); i++) {
            prepare(template, nodes.get(i), tokens.get(i), text, lineStarts);
        }
    }

    private static int nextLine(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? -1 : end + 1;
    }

    private static void gather(Node node, List<Node> nodes) {
        nodes.add(node);
        for (int i = 0; i < node.jjtGetNumChildren(); i++) {
            gather(node.jjtGetChild(i), nodes);
        }
    }

    private static void prepare(Template template, Node node, Token first, String text, int[] lineStarts) {
        if (node instanceof ASTText plain) {
            String unique = String.valueOf(plain.getCtext().toCharArray());
            plain.setCtext(unique);
            int lineStart = lineStarts[Math.max(1, Math.min(first.beginLine, lineStarts.length)) - 1];
            int expected = lineStart + first.beginColumn - 1;
            template.offsets.put(
                    unique,
                    text.startsWith(unique, expected)
                            ? expected
                            : Math.max(lineStart, text.indexOf(unique, lineStart)));
        } else if (node instanceof ASTReference reference) {
            // Velocity lets an unknown name pass as false inside #if.
            reference.strictRef = true;
        }
    }
}
