package io.teradatamodels.template;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.BareWords;
import java.io.IOException;
import java.io.Writer;
import org.apache.velocity.context.InternalContextAdapter;
import org.apache.velocity.runtime.parser.node.ASTComparisonNode;
import org.apache.velocity.runtime.parser.node.ASTDirective;
import org.apache.velocity.runtime.parser.node.ASTFalse;
import org.apache.velocity.runtime.parser.node.ASTMathNode;
import org.apache.velocity.runtime.parser.node.ASTReference;
import org.apache.velocity.runtime.parser.node.ASTStringLiteral;
import org.apache.velocity.runtime.parser.node.ASTTrue;
import org.apache.velocity.runtime.parser.node.Node;
import org.apache.velocity.runtime.parser.node.SimpleNode;
import org.apache.velocity.util.DuckType;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that we add to Velocity's trees to charge the budget and to read YAML's flags. Velocity has no hook for a turn
 * of a loop, a new text or a condition.
 */
final class GuardedNodes {
    private GuardedNodes() {}

    /** Wraps an initialised node in a guard if it needs one. Most nodes do not. */
    static Node around(Node node) {
        if (node instanceof ASTStringLiteral || node instanceof ASTMathNode) {
            return new MadeValue(node);
        }
        // A directive checks the class of its own arguments to find variables, so those stay unwrapped.
        if (node instanceof ASTReference && !(node.jjtGetParent() instanceof ASTDirective)) {
            return new Reading(node);
        }
        return node;
    }

    /** A last child for a block, which charges each time that the block runs. */
    static Node endOf(Node block) {
        return new Guard(block) {
            @Override
            public boolean render(InternalContextAdapter context, Writer writer) {
                try {
                    Rendering.of(context).budget.ran(block.jjtGetNumChildren(), Rendering.collected(writer));
                    return true;
                } catch (DiagnosticException refused) {
                    throw placed(refused);
                }
            }
        };
    }

    private abstract static class Guard extends SimpleNode {
        final Node inner;

        Guard(Node inner) {
            super(inner.getType());
            this.inner = inner;
            this.template = inner.getTemplate();
            this.line = inner.getLine();
            this.column = inner.getColumn();
        }

        @Override
        public String literal() {
            return inner.literal();
        }

        DiagnosticException placed(DiagnosticException refused) {
            return new DiagnosticException(TemplateErrors.placed(refused, TemplateErrors.position(inner)));
        }
    }

    /** A string, or arithmetic, which may also join texts. */
    private static final class MadeValue extends Guard {
        MadeValue(Node inner) {
            super(inner);
        }

        @Override
        public @Nullable Object value(InternalContextAdapter context) {
            try {
                Object value = inner.value(context);
                if (inner instanceof ASTStringLiteral string && string.isConstant()) {
                    return Placeholders.restore((String) value);
                }
                Rendering.of(context).budget.weigh(value);
                return value;
            } catch (DiagnosticException refused) {
                throw placed(refused);
            }
        }

        @Override
        public boolean evaluate(InternalContextAdapter context) {
            return DuckType.asBoolean(value(context), true);
        }
    }

    /** A reference. As a condition, or beside {@code true} or {@code false}, it reads YAML's bare words as flags. */
    private static final class Reading extends Guard {
        private final boolean comparedWithFlag;

        Reading(Node inner) {
            super(inner);
            Node parent = inner.jjtGetParent();
            this.comparedWithFlag = parent instanceof ASTComparisonNode
                    && (isFlag(parent.jjtGetChild(0)) || isFlag(parent.jjtGetChild(1)));
        }

        private static boolean isFlag(Node node) {
            return node instanceof ASTTrue || node instanceof ASTFalse;
        }

        @Override
        public @Nullable Object value(InternalContextAdapter context) {
            return comparedWithFlag ? flag(context) : inner.value(context);
        }

        @Override
        public boolean evaluate(InternalContextAdapter context) {
            return DuckType.asBoolean(flag(context), true);
        }

        private @Nullable Object flag(InternalContextAdapter context) {
            try {
                return BareWords.asFlag(inner.value(context));
            } catch (DiagnosticException refused) {
                throw placed(refused);
            }
        }

        @Override
        public boolean render(InternalContextAdapter context, Writer writer) throws IOException {
            try {
                inner.render(context, writer);
                Rendering.of(context).budget.ran(1, Rendering.collected(writer));
                return true;
            } catch (DiagnosticException refused) {
                throw placed(refused);
            }
        }
    }
}
