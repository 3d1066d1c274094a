package io.teradatamodels.template;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.WorkBudget;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.velocity.Template;
import org.apache.velocity.context.InternalContextAdapter;
import org.apache.velocity.runtime.Renderable;
import org.apache.velocity.runtime.RuntimeInstance;
import org.apache.velocity.runtime.directive.Directive;
import org.apache.velocity.runtime.directive.Macro;
import org.apache.velocity.runtime.directive.VelocimacroProxy;
import org.apache.velocity.runtime.parser.ParseException;
import org.apache.velocity.runtime.parser.node.ASTBlock;
import org.apache.velocity.runtime.parser.node.Node;
import org.apache.velocity.runtime.parser.node.SimpleNode;
import org.jspecify.annotations.Nullable;

/** A macro whose {@code #set} stays its own, and which can end with {@code #return}. Velocity's have neither. */
final class ScopedMacro extends VelocimacroProxy {
    /** Takes the outcome of a macro that is called for its value. */
    static final class Capture extends StringWriter {
        private final int depth;
        private Rendering.@Nullable Return returned;

        Capture(int depth) {
            this.depth = depth;
        }

        @Nullable
        Object result() {
            return returned == null ? toString().strip() : returned.value;
        }
    }

    /** Velocity, with every macro that it finds scoped. */
    static final class Runtime extends RuntimeInstance {
        /** The budget of the template that each thread is running. Velocity tells a method nothing of its caller. */
        @SuppressWarnings("ThreadLocalUsage") // Each engine has its own, and no state is static.
        final ThreadLocal<WorkBudget> budgets = new ThreadLocal<>();

        @Override
        public SimpleNode parse(Reader text, Template template) throws ParseException {
            SimpleNode tree = super.parse(text, template);
            if (template instanceof VelocityDocument document) {
                document.trees.add(tree);
            }
            return tree;
        }

        @Override
        public @Nullable Directive getVelocimacro(String name, Template rendering, Template owner) {
            return super.getVelocimacro(name, rendering, owner) instanceof VelocimacroProxy found
                    ? new ScopedMacro(found)
                    : null;
        }
    }

    private static final int STEPS_PER_CALL = 20;

    private final VelocimacroProxy macro;

    ScopedMacro(VelocimacroProxy macro) {
        this.macro = macro;
    }

    @Override
    public String getName() {
        return macro.getName();
    }

    @Override
    public List<Macro.MacroArg> getMacroArgs() {
        return macro.getMacroArgs();
    }

    @Override
    public boolean render(InternalContextAdapter context, Writer writer, Node node, @Nullable Renderable body)
            throws IOException {
        Rendering rendering = Rendering.of(context);
        int depth = rendering.calls.size();
        if (depth >= Templates.DEEPEST_CALL) {
            throw new DiagnosticException(
                    TemplateErrors.position(node),
                    "Macros call each other too deeply: " + getName() + " is more than " + Templates.DEEPEST_CALL
                            + " calls down.",
                    "Give the recursion a case in which it ends.");
        }
        checkArguments(node);
        int waiting = Rendering.collected(writer);
        rendering.budget.hold(waiting);
        StringWriter text = new StringWriter();
        rendering.calls.push(TemplateErrors.position(node));
        rendering.enter();
        try {
            rendering.returnIfOverridden(getName());
            macro.render(context, text, node, body);
            // The white space after #macro and before #end is only layout. But if the last line has an SQL comment, its
            // line break must stay, or the comment would swallow what follows the call.
            String written = text.toString().strip();
            writer.write(
                    StringUtils.substringAfterLast("\n" + written, '\n').contains("--") ? written + "\n" : written);
        } catch (Rendering.Return returned) {
            if (writer instanceof Capture capture && capture.depth == depth) {
                capture.returned = returned;
            } else {
                writer.write(Objects.toString(returned.value, ""));
            }
        }
        rendering.budget.release(waiting);
        rendering.budget.ran(STEPS_PER_CALL, Rendering.collected(writer));
        // After a failure the stack stays as it is, to say where the failure was.
        rendering.leave();
        rendering.calls.pop();
        return true;
    }

    private void checkArguments(Node call) {
        // The first of a macro's arguments is its name, and the last child of a call may be its block.
        int given = call.jjtGetNumChildren();
        if (given > 0 && call.jjtGetChild(given - 1) instanceof ASTBlock) {
            given--;
        }
        if (given >= getMacroArgs().size()) {
            List<String> taken = getMacroArgs().stream()
                    .skip(1)
                    .map(argument -> "$" + argument.name)
                    .toList();
            throw new DiagnosticException(
                    TemplateErrors.position(call),
                    "#" + getName() + " takes "
                            + (taken.isEmpty() ? "no arguments" : "only " + String.join(", ", taken))
                            + ", and is given " + given + ".",
                    "To pass several values as one, put them in a list: ['a', 'b'].");
        }
    }
}
