package io.teradatamodels.jinja.run;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.syntax.JinjaFile;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import org.jspecify.annotations.Nullable;

/** dbt's filters {@code as_text}, {@code as_bool}, {@code as_number} and {@code as_native}, which take effect only in YAML. */
public final class NativeValues {
    private NativeValues() {}

    /** The value of a template's one piece of output, as the filter at its end asks. */
    public static @Nullable Object of(Execution.Piece piece, Execution execution, Position position) {
        String filter = piece.term().map(NativeValues::lastFilter).orElse("");
        if (!filter.startsWith("as_")) {
            return piece.value() instanceof Undefined ? "" : piece.value();
        } else if (filter.equals("as_text")) {
            return piece.text();
        }
        Object value = piece.value() instanceof String text ? literal(text, execution) : piece.value();
        if (filter.equals("as_bool") && !(value instanceof Boolean)) {
            throw new DiagnosticException(position, "as_bool takes True or False, and this is neither.", "");
        } else if (filter.equals("as_number") && !(value instanceof Number)) {
            throw new DiagnosticException(position, "as_number takes a number, and this is not one.", "");
        }
        return value;
    }

    private static String lastFilter(Term term) {
        if (term instanceof Term.Choice choice) {
            String filter = lastFilter(choice.then());
            return choice.otherwise()
                            .map(NativeValues::lastFilter)
                            .orElse(filter)
                            .equals(filter)
                    ? filter
                    : "";
        }
        return term instanceof Term.Filter filter ? filter.name() : "";
    }

    /** The constant that a text spells, or else the text. */
    private static @Nullable Object literal(String text, Execution execution) {
        JinjaFile file;
        try {
            file = JinjaFile.parse(new SourceText(Position.startOf(""), "{{ " + text + " }}"));
        } catch (DiagnosticException notAnExpression) {
            return text;
        }
        if (file.tags().size() == 1
                && file.tags().get(0) instanceof Tag.Output only
                && only.value().findAll(Term.class).stream().allMatch(NativeValues::isConstant)) {
            return execution.evaluate(only.value(), new Variables(file, Undefined::named));
        }
        return text;
    }

    private static boolean isConstant(Term term) {
        return term instanceof Term.Literal || term instanceof Term.Items || term instanceof Term.Entries;
    }
}
