package io.teradatamodels.sql.procedure;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows text through a procedure's variables, to find what it may run as dynamic SQL. Every branch is taken to be possible. */
final class DynamicTexts {

    /** Stands for a part that is known only when the procedure runs. */
    static final String UNKNOWN = "tdm_unknown";

    private static final Set<String> ANY = Set.of(UNKNOWN);
    private static final int MOST_TEXTS = 256;
    private static final int LONGEST_TEXT = 64_000;

    private final Set<String> run = new LinkedHashSet<>();
    private final Map<Name, Statement> cursors = new HashMap<>();

    /** All that each variable has held. A handler may start at any step. */
    private final Map<Name, Set<String>> everHeld = new HashMap<>();

    private Map<Name, Set<String>> held = new HashMap<>();
    private final Map<Name, Map<Name, Set<String>>> atJumps = new HashMap<>();
    private boolean inLoop;

    private DynamicTexts() {}

    static Set<String> of(Step body) {
        DynamicTexts texts = new DynamicTexts();
        texts.follow(body);
        return texts.run;
    }

    private void follow(Step step) {
        if (step instanceof Step.Block block) {
            block(block);
        } else if (step instanceof Step.Assign assign) {
            assign(assign.target().name(), texts(assign.value()));
        } else if (step instanceof Step.Choice choice) {
            choice(choice);
        } else if (step instanceof Step.Loop loop) {
            loop(loop.label(), loop.steps());
        } else if (step instanceof Step.ForEach loop) {
            for (Select.Column column : loop.query().findAll(Select.Column.class)) {
                column.alias()
                        .ifPresent(alias ->
                                assign(new Name(loop.row().text() + "." + alias.text()), texts(column.expression())));
            }
            loop(loop.label(), loop.steps());
        } else if (step instanceof Step.Jump jump) {
            merge(atJumps.computeIfAbsent(jump.label().name(), label -> new HashMap<>()), held);
        } else if (step instanceof Step.SelectInto select) {
            assignRow(select.targets(), Optional.of(select.query()));
        } else if (step instanceof Step.Fetch fetch) {
            assignRow(
                    fetch.targets(),
                    Optional.ofNullable(cursors.get(fetch.cursor().name())));
        } else if (step instanceof Step.Dynamic dynamic) {
            run.addAll(texts(dynamic.text()));
        } else if (step instanceof Step.Prepare prepare) {
            prepare.text().ifPresent(text -> run.addAll(texts(text)));
        }
    }

    private void block(Step.Block block) {
        for (BlockDeclaration declared : block.declarations()) {
            if (declared instanceof BlockDeclaration.Variables variables) {
                Set<String> initial = variables.initial().map(this::texts).orElse(ANY);
                variables.names().forEach(name -> assign(name.name(), initial));
            } else if (declared instanceof BlockDeclaration.Cursor cursor) {
                cursor.query().ifPresent(query -> cursors.put(cursor.name().name(), query));
            }
        }
        block.steps().forEach(this::follow);
        land(block.label());
        Map<Name, Set<String>> after = held;
        for (BlockDeclaration declared : block.declarations()) {
            if (declared instanceof BlockDeclaration.Handler handler) {
                held = new HashMap<>(everHeld);
                follow(handler.action());
            }
        }
        held = after;
    }

    private void choice(Step.Choice choice) {
        Map<Name, Set<String>> before = held;
        Map<Name, Set<String>> after = new HashMap<>();
        Stream.concat(choice.branches().stream().map(Step.Branch::steps), choice.otherwise().stream())
                .forEach(steps -> {
                    held = new HashMap<>(before);
                    steps.forEach(this::follow);
                    merge(after, held);
                });
        held = after;
    }

    /** A second pass sees what the first has left. Only the outermost loop makes one, so that nesting does not multiply the work. */
    private void loop(Optional<Identifier> label, List<Step> steps) {
        boolean nested = inLoop;
        inLoop = true;
        for (int pass = 0; pass < (nested ? 1 : 2); pass++) {
            Map<Name, Set<String>> before = new HashMap<>(held);
            steps.forEach(this::follow);
            merge(held, before);
            land(label);
        }
        inLoop = nested;
    }

    private void land(Optional<Identifier> label) {
        label.map(own -> atJumps.remove(own.name())).ifPresent(jumped -> merge(held, jumped));
    }

    private void assignRow(List<Identifier> targets, Optional<Statement> query) {
        List<Select.Item> items = query.stream()
                .flatMap(own -> own.findAll(Select.class).stream())
                .map(Select::items)
                .filter(own -> own.size() == targets.size())
                .findFirst()
                .orElse(List.of());
        for (int i = 0; i < targets.size(); i++) {
            assign(
                    targets.get(i).name(),
                    !items.isEmpty() && items.get(i) instanceof Select.Column column
                            ? texts(column.expression())
                            : ANY);
        }
    }

    private void assign(Name variable, Set<String> texts) {
        held.put(variable, texts);
        merge(everHeld, Map.of(variable, texts));
    }

    private static void merge(Map<Name, Set<String>> into, Map<Name, Set<String>> other) {
        other.forEach((variable, texts) -> into.merge(
                variable, texts, (first, second) -> bounded(Stream.concat(first.stream(), second.stream()))));
    }

    private Set<String> texts(Expression value) {
        if (value instanceof Expression.StringLiteral text) {
            return Set.of(text.value());
        } else if (value instanceof Expression.Concatenation joined) {
            return joined(joined.operands());
        } else if (value instanceof Expression.Cast cast) {
            return texts(cast.operand());
        } else if (value instanceof Expression.Trim trim) {
            return bounded(texts(trim.operand()).stream().map(String::strip));
        } else if (value instanceof Expression.Case choice) {
            return anyOf(Stream.concat(
                    choice.branches().stream().map(Expression.When::result), choice.otherwise().stream()));
        } else if (value instanceof Expression.FunctionCall call) {
            return switch (call.name().name().name().key()) {
                case "concat" -> joined(call.arguments());
                case "coalesce", "nvl", "upper", "lower" -> anyOf(call.arguments().stream());
                case "oreplace" -> replaced(call.arguments());
                default -> ANY;
            };
        }
        return Calls.variable(value).map(held::get).orElse(ANY);
    }

    private Set<String> anyOf(Stream<Expression> values) {
        return bounded(values.flatMap(value -> texts(value).stream()));
    }

    private Set<String> joined(List<Expression> parts) {
        Set<String> starts = Set.of("");
        for (Expression part : parts) {
            Set<String> ends = texts(part);
            starts = bounded(starts.stream().flatMap(start -> ends.stream().map(start::concat)));
        }
        return starts;
    }

    /** A template whose placeholder is filled in. */
    private Set<String> replaced(List<Expression> arguments) {
        if (arguments.size() != 3
                || !(arguments.get(1) instanceof Expression.StringLiteral placeholder)
                || placeholder.value().isEmpty()) {
            return ANY;
        }
        Set<String> fillings = texts(arguments.get(2));
        return bounded(texts(arguments.get(0)).stream()
                .flatMap(template -> fillings.stream().map(filling -> template.replace(placeholder.value(), filling))));
    }

    /** Each optional clause doubles the texts. Their starts, which name what is written, are what is kept of too many. */
    private static Set<String> bounded(Stream<String> texts) {
        Set<String> kept = cut(texts, LONGEST_TEXT);
        for (int length = 1024; kept.size() > MOST_TEXTS; length = length * 3 / 4) {
            kept = cut(kept.stream(), length);
        }
        return kept;
    }

    private static Set<String> cut(Stream<String> texts, int length) {
        return texts.map(text -> text.length() > length ? text.substring(0, length) + UNKNOWN : text)
                .collect(toCollection(LinkedHashSet::new));
    }
}
