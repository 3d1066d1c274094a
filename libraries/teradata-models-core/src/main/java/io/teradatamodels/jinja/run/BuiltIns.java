package io.teradatamodels.jinja.run;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.DictMethods;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions that every template has. */
final class BuiltIns {
    /** The limit of Jinja's sandbox. */
    private static final int LONGEST_RANGE = 100_000;

    private BuiltIns() {}

    static Optional<Object> find(String name) {
        return Optional.ofNullable(function(name));
    }

    private static @Nullable JinjaFunction function(String name) {
        return switch (name) {
            case "range" -> BuiltIns::range;
            case "dict" -> new DictType();
            case "namespace" -> given -> new Namespace(DictMethods.dict(given));
            case "cycler" -> given -> new Cycler(given.positional());
            case "joiner" -> given -> new Joiner(str(given.get(0, "sep", ", ")));
            case "return" ->
                given -> {
                    throw new Return(given.require(0, "data"), given.position());
                };
            default -> null;
        };
    }

    private static List<Long> range(CallArguments given) {
        boolean fromZero = given.positional().size() < 2;
        long start = fromZero ? 0 : bound(given.require(0, "start"));
        long stop = bound(given.require(fromZero ? 0 : 1, "stop"));
        long step = bound(given.get(2, "step", 1L));
        if (step == 0) {
            throw error("The step of a range cannot be 0.");
        }
        List<Long> numbers = new ArrayList<>();
        for (long number = start; step > 0 ? number < stop : number > stop; number += step) {
            if (numbers.size() == LONGEST_RANGE) {
                throw error("A range may have at most " + LONGEST_RANGE + " items.");
            }
            numbers.add(number);
        }
        return numbers;
    }

    private static long bound(@Nullable Object value) {
        return value instanceof Long number ? number : Python.index(value);
    }

    private static final class DictType implements JinjaFunction, JinjaObject {
        @Override
        public Object call(CallArguments given) {
            return DictMethods.dict(given);
        }

        @Override
        public Object attribute(String name) {
            return name.equals("fromkeys") ? (JinjaFunction) DictMethods::fromKeys : Undefined.in(this, name);
        }

        @Override
        public String toString() {
            return "<class 'dict'>";
        }
    }

    private static final class Joiner implements JinjaFunction {
        private final String separator;
        private boolean used;

        Joiner(String separator) {
            this.separator = separator;
        }

        @Override
        public String call(CallArguments given) {
            String text = used ? separator : "";
            used = true;
            return text;
        }
    }

    private static final class Cycler implements JinjaObject {
        private final List<@Nullable Object> values;
        private int place;

        Cycler(List<@Nullable Object> values) {
            if (values.isEmpty()) {
                throw error("A cycler needs at least one item.");
            }
            this.values = values;
        }

        @Override
        public @Nullable Object attribute(String name) {
            return switch (name) {
                case "current" -> values.get(place % values.size());
                case "next" -> (JinjaFunction) given -> values.get(place++ % values.size());
                case "reset" ->
                    (JinjaFunction) given -> {
                        place = 0;
                        return null;
                    };
                default -> Undefined.in(this, name);
            };
        }

        @Override
        public String toString() {
            return "<Cycler>";
        }
    }
}
