package io.teradatamodels.jinja.run;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.Globals;
import io.teradatamodels.jinja.JinjaMacro;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.jinja.syntax.JinjaFile;
import io.teradatamodels.jinja.syntax.Tag;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs Jinja as dbt does. One interpreter serves one run, on one thread. */
public final class JinjaInterpreter {
    private final Execution execution;

    /** {@code lenient} is for dbt's parse pass, in which an attribute, an item or a call of an undefined value is undefined. */
    public JinjaInterpreter(WorkBudget budget, boolean lenient) {
        this.execution = new Execution(budget, lenient);
    }

    public List<Written> render(JinjaFile file, Globals globals) {
        return pieces(file, globals).stream()
                .filter(piece -> !piece.text().isEmpty())
                .map(piece ->
                        new Written(piece.text(), piece.offset(), piece.term().isEmpty()))
                .toList();
    }

    /** The value of a template in YAML. One that writes a single expression keeps its kind, and any other is text. */
    public @Nullable Object value(JinjaFile file, Globals globals) {
        List<Execution.Piece> pieces = pieces(file, globals);
        if (pieces.size() == 1) {
            return NativeValues.of(
                    pieces.get(0), execution, file.position(pieces.get(0).offset()));
        }
        String text = pieces.stream().map(Execution.Piece::text).collect(joining());
        Sizes.checkText(text.length());
        return text;
    }

    /** Jinja drops the line break at the very end of a template. */
    private List<Execution.Piece> pieces(JinjaFile file, Globals globals) {
        List<Execution.Piece> pieces = execution.write(file, globals);
        String source = file.source().content();
        if (!pieces.isEmpty() && source.endsWith("\n")) {
            Execution.Piece last = pieces.get(pieces.size() - 1);
            if (last.term().isEmpty() && last.offset() + last.text().length() == source.length()) {
                pieces.remove(pieces.size() - 1);
                String rest = StringUtils.chop(last.text());
                if (!rest.isEmpty()) {
                    pieces.add(new Execution.Piece(rest, rest, last.offset(), Optional.empty()));
                }
            }
        }
        return pieces;
    }

    /**
     * The function that the text of one macro, test or materialization block defines. It gives what it returns, or else
     * its text. All its free names, its own among them, go to {@code globals}.
     */
    public JinjaMacro macro(JinjaFile definition, Globals globals) {
        for (Tag tag : definition.tags()) {
            if (tag instanceof Tag.Definition macro) {
                return execution.define(macro, new Variables(definition, globals));
            }
        }
        throw new IllegalArgumentException(
                "No macro is defined at " + definition.source().start());
    }
}
