package io.teradatamodels.jinja.syntax;

import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Span;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression of Jinja. */
public sealed interface Term extends Node {
    /** Text, a number, a Boolean, or null for none. */
    record Literal(Span span, @Nullable Object value) implements Term {}

    record Variable(Span span, String name) implements Term {}

    record Items(Span span, List<Term> items, boolean tuple) implements Term {}

    record Entries(Span span, List<Term> keys, List<Term> values) implements Term {}

    record Member(Span span, Term target, String name) implements Term {}

    record Item(Span span, Term target, Term index) implements Term {}

    record Call(Span span, Term target, List<Argument> arguments) implements Term {}

    /** {@code target[from:to:step]}, in which a bound that is left out is None. */
    record Slice(Span span, Term target, Term from, Term to, Term step) implements Term {}

    /** {@code value | name(arguments)}. */
    record Filter(Span span, Term value, String name, List<Argument> arguments) implements Term {}

    /** {@code value is name(arguments)}. */
    record Test(Span span, Term value, String name, List<Argument> arguments) implements Term {}

    record Negative(Span span, Term operand) implements Term {}

    record Not(Span span, Term operand) implements Term {}

    record Binary(Span span, String operator, Term left, Term right) implements Term {}

    record Choice(Span span, Term condition, Term then, Optional<Term> otherwise) implements Term {}

    /** Its name is empty if it is given by position, and {@code *} or {@code **} if it is spread. */
    record Argument(Span span, String name, Term value) implements Node {}

    /** The names of {@code a.b.c} with their dots. It is empty for any other kind of expression. */
    default String path() {
        if (this instanceof Variable variable) {
            return variable.name();
        }
        if (this instanceof Member member) {
            String owner = member.target().path();
            return owner.isEmpty() ? "" : owner + "." + member.name();
        }
        return "";
    }

    default Optional<String> text() {
        return this instanceof Literal literal && literal.value() instanceof String text
                ? Optional.of(text)
                : Optional.empty();
    }
}
