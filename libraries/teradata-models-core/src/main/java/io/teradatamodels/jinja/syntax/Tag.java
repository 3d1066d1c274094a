package io.teradatamodels.jinja.syntax;

import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Span;
import java.util.List;
import java.util.Optional;

/** A piece of a Jinja template. */
public sealed interface Tag extends Node {
    /** {@code before} and {@code after} are the blanks around it that a minus sign in a neighbouring tag removes. */
    record Text(Span span, String before, String text, String after) implements Tag {}

    record Comment(Span span, String text) implements Tag {}

    record Output(Span span, Term value) implements Tag {}

    /** An {@code elif} is an If that is alone in {@code otherwise}. */
    record If(Span span, Term condition, List<Tag> then, List<Tag> otherwise) implements Tag {}

    record For(
            Span span,
            Term target,
            Term items,
            Optional<Term> filter,
            boolean recursive,
            List<Tag> body,
            List<Tag> otherwise)
            implements Tag {}

    /** The target is a variable, an attribute of a namespace, or a tuple of targets. */
    record Assignment(Span span, Term target, Term value) implements Tag {}

    /** {@code set name} with a body. */
    record Capture(Span span, Term target, List<Tag> body) implements Tag {}

    record Do(Span span, Term value) implements Tag {}

    /** {@code break} or {@code continue}. */
    record Jump(Span span, String word) implements Tag {}

    /** A macro, test, snapshot, docs block or materialization. {@code implied} has those of {@code varargs}, {@code kwargs} and {@code caller} that its body names. */
    record Definition(
            Span span, String kind, String name, List<Parameter> parameters, List<String> implied, List<Tag> body)
            implements Tag {}

    record CallBlock(Span span, List<Parameter> parameters, List<String> implied, Term.Call call, List<Tag> body)
            implements Tag {}

    /** A body whose variables are its own, as that of {@code with}. */
    record Scope(Span span, List<Tag> body) implements Tag {}

    record Parameter(Span span, String name, Optional<Term> otherwise) implements Node {}
}
