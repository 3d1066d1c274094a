package io.teradatamodels.local.procedure;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.procedure.BlockDeclaration;
import io.teradatamodels.sql.procedure.BlockDeclaration.Match;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** What one run of a block, of a FOR loop's body or of a handler has declared. */
final class Activation {
    /** A handler, with the block that declared it. */
    record Found(BlockDeclaration.Handler handler, Activation block) {}

    final Map<Name, Datum> variables = new LinkedHashMap<>();
    final Map<Name, RowCursor> cursors = new LinkedHashMap<>();
    final Map<Name, BlockDeclaration.Condition> conditions = new HashMap<>();
    final List<BlockDeclaration.Handler> handlers = new ArrayList<>();

    private final @Nullable Activation outer;
    private final Optional<Identifier> label;
    private final Optional<Raised> handling;

    private Activation(@Nullable Activation outer, Optional<Identifier> label, Optional<Raised> handling) {
        this.outer = outer;
        this.label = label;
        this.handling = handling;
    }

    static Activation outermost() {
        return new Activation(null, Optional.empty(), Optional.empty());
    }

    Activation inner(Optional<Identifier> name) {
        return new Activation(this, name, Optional.empty());
    }

    /** Where one of this block's handlers runs. */
    Activation handling(Raised condition) {
        return new Activation(this, Optional.empty(), Optional.of(condition));
    }

    private Stream<Activation> outwards() {
        return Stream.iterate(this, Objects::nonNull, block -> block.outer);
    }

    /** Each variable in sight, by its name and by its name after its block's label. */
    Map<Name, Scalar> values() {
        Map<Name, Scalar> values = outer == null ? new HashMap<>() : outer.values();
        variables.forEach((name, value) -> {
            values.put(name, value.scalar());
            label.ifPresent(qualifier -> values.put(new Name(qualifier.text() + "." + name), value.scalar()));
        });
        return values;
    }

    Datum get(Name variable) {
        Activation owner = owner(variable);
        return requireNonNull(owner.variables.get(owner.unqualified(variable)));
    }

    void set(Name variable, Datum value) {
        Activation owner = owner(variable);
        owner.variables.put(owner.unqualified(variable), value);
    }

    private Activation owner(Name variable) {
        return outwards()
                .filter(block -> block.variables.containsKey(block.unqualified(variable)))
                .findFirst()
                .orElseThrow(
                        () -> new Failure(ErrorCode.INVALID_CALL_ARGUMENT, "There is no variable " + variable + "."));
    }

    private Name unqualified(Name variable) {
        return label.map(qualifier -> new Name(Strings.CI.removeStart(variable.text(), qualifier.text() + ".")))
                .orElse(variable);
    }

    RowCursor cursor(Identifier name) {
        return outwards()
                .flatMap(block -> Stream.ofNullable(block.cursors.get(name.name())))
                .findFirst()
                .orElseThrow();
    }

    /** The state that a handler or a SIGNAL means. A declared condition may have none. */
    Optional<String> state(Match match) {
        if (match.kind() != Match.Kind.NAME) {
            return Optional.of(match.text());
        }
        return outwards()
                .flatMap(block -> Stream.ofNullable(block.conditions.get(new Name(match.text()))))
                .findFirst()
                .orElseThrow()
                .state();
    }

    /** The condition whose handler is running. */
    Optional<Raised> handled() {
        return outwards().flatMap(block -> block.handling.stream()).findFirst();
    }

    /** The innermost block's handler wins, and within a block the one that names the condition. What a handler raises goes past its own block. */
    Optional<Found> handlerFor(Raised condition) {
        if (handling.isPresent()) {
            return Optional.ofNullable(requireNonNull(outer).outer).flatMap(beyond -> beyond.handlerFor(condition));
        }
        return handler(match -> names(match, condition))
                .or(() -> handler(match -> match.kind() == condition.generic()))
                .or(() -> Optional.ofNullable(outer).flatMap(block -> block.handlerFor(condition)));
    }

    private boolean names(Match match, Raised condition) {
        return (match.kind() == Match.Kind.NAME && condition.name().equals(Optional.of(new Name(match.text()))))
                || state(match).equals(Optional.of(condition.state()));
    }

    private Optional<Found> handler(Predicate<Match> takes) {
        return handlers.stream()
                .filter(handler -> handler.conditions().stream().anyMatch(takes))
                .findFirst()
                .map(handler -> new Found(handler, this));
    }
}
