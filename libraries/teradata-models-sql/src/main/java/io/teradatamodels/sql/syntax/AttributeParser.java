package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what follows a data type: in a column's definition, in CAST, and in Teradata's {@code x (type, attributes)}. */
final class AttributeParser {
    /** A type, if one was written, and its attributes. */
    record Description(Optional<SqlType> type, List<Attribute> attributes) {}

    private final Grammar grammar;
    private final Cursor in;

    AttributeParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    /** Whether an attribute that a value can carry starts {@code ahead} tokens from here. */
    boolean atValueAttribute(int ahead) {
        Token next = in.peek(ahead + 1);
        return switch (in.peek(ahead).keyword()) {
            case "FORMAT", "TITLE", "NAMED", "CASESPECIFIC", "CS", "UPPERCASE", "UC" -> true;
            case "NOT" -> next.is("CASESPECIFIC") || next.is("CS");
            case "CHARACTER", "CHAR" -> next.is("SET");
            default -> false;
        };
    }

    /** The description in a cast. Only Teradata's own form puts commas between its parts. */
    Description conversion(boolean commas) {
        SqlType type = null;
        List<Attribute> attributes = new ArrayList<>();
        do {
            if (atValueAttribute(0) || (type != null && in.at("NOT", "NULL"))) {
                attributes.add(attribute(Optional.empty()).orElseThrow());
            } else if (type != null && in.at("AT")) {
                attributes.add(grammar.expressions.zone());
            } else if (type == null) {
                type = grammar.types.type();
            } else {
                throw in.expected("')'");
            }
        } while ((commas && in.accept(",")) || !in.at(")"));
        return describe(type, attributes);
    }

    TableElement.Column column() {
        int start = in.start();
        Identifier name = in.name();
        List<Attribute> attributes = new ArrayList<>();
        SqlType type = null;
        while (true) {
            Optional<Attribute> attribute = attribute(Optional.of(name));
            if (attribute.isPresent()) {
                attributes.add(attribute.get());
            } else if (type == null && (grammar.types.atBuiltIn(0) || in.atName())) {
                type = grammar.types.type();
            } else {
                Description description = describe(type, attributes);
                return new TableElement.Column(in.since(start), name, description.type(), description.attributes());
            }
        }
    }

    private static Description describe(@Nullable SqlType type, List<Attribute> attributes) {
        return new Description(
                Optional.ofNullable(type).map(written -> TypeParser.fold(written, attributes)), attributes);
    }

    Optional<Attribute> attribute(Optional<Identifier> column) {
        return Optional.ofNullable(read(column));
    }

    private @Nullable Attribute read(Optional<Identifier> column) {
        int start = in.start();
        if (in.accept("FORMAT")) {
            String format = in.string();
            return new Attribute.Format(in.since(start), format);
        }
        if (in.accept("TITLE")) {
            String title = in.string();
            return new Attribute.Title(in.since(start), title);
        }
        if (in.accept("NAMED")) {
            Identifier name = in.name();
            return new Attribute.Named(in.since(start), name);
        }
        if (in.acceptAny("CASESPECIFIC", "CS")) {
            return new Attribute.CaseSpecific(in.since(start), true);
        }
        if (in.accept("NOT", "CASESPECIFIC") || in.accept("NOT", "CS")) {
            return new Attribute.CaseSpecific(in.since(start), false);
        }
        if (in.acceptAny("UPPERCASE", "UC")) {
            return new Attribute.Uppercase(in.since(start));
        }
        if (in.accept("CHARACTER", "SET") || in.accept("CHAR", "SET")) {
            SqlType.CharacterSet characterSet = grammar.types.characterSet();
            return new Attribute.Repertoire(in.since(start), characterSet);
        }
        if (in.accept("NOT", "NULL")) {
            return new Attribute.Nullability(in.since(start), false);
        }
        return column.isPresent() ? columnAttribute(start, column.get()) : null;
    }

    private @Nullable Attribute columnAttribute(int start, Identifier column) {
        if (in.accept("NULL")) {
            return new Attribute.Nullability(in.since(start), true);
        }
        if (in.accept("WITH", "DEFAULT")) {
            return new Attribute.Default(in.since(start), Optional.empty());
        }
        if (in.accept("DEFAULT")) {
            Expression value = constant();
            return new Attribute.Default(in.since(start), Optional.of(value));
        }
        if (in.accept("COMPRESS", "USING") || in.accept("DECOMPRESS", "USING")) {
            in.objectName();
            return storage(start);
        }
        if (in.accept("COMPRESS")) {
            List<Expression> values = compressedValues();
            return new Attribute.Compress(in.since(start), values);
        }
        if (in.accept("BETWEEN")) {
            Expression low = constant();
            in.expect("AND");
            Expression high = constant();
            Span span = in.since(start);
            Expression operand = new Expression.ColumnReference(column.span(), List.of(column));
            Expression range = new Expression.Between(span, false, operand, low, high);
            return new Attribute.Constrained(span, new Constraint.Check(span, Optional.empty(), range));
        }
        if (in.accept("NO", "COMPRESS") || in.accept("AUTO", "COLUMN") || in.accept("NOT", "AUTO", "COLUMN")) {
            return storage(start);
        }
        if (in.accept("INLINE", "LENGTH") || in.accept("STORAGE", "FORMAT") || in.accept("WITH", "SCHEMA")) {
            in.next();
            return storage(start);
        }
        if (in.accept("GENERATED", "ALWAYS", "AS", "ROW")
                || (in.at("AS") && in.peek(1).keyword().endsWith("TIME") && in.accept("AS"))) {
            in.next();
            return new Attribute.Temporal(
                    in.since(start), in.text(in.since(start)).toUpperCase(Locale.ROOT));
        }
        grammar.tables.refuseTemporalConstraint();
        if (in.accept("GENERATED")) {
            return identity(start);
        }
        if (in.atAny("CONSTRAINT", "UNIQUE", "CHECK", "REFERENCES") || in.at("PRIMARY", "KEY")) {
            Constraint constraint = grammar.tables.constraint(Optional.of(column));
            return new Attribute.Constrained(in.since(start), constraint);
        }
        return null;
    }

    private Attribute storage(int start) {
        return new Attribute.Storage(in.since(start), in.text(in.since(start)).toUpperCase(Locale.ROOT));
    }

    private Expression constant() {
        int start = in.start();
        boolean negative = in.at("-");
        if (in.acceptAny("-", "+")) {
            Expression operand = grammar.primaries.primary();
            return new Expression.Signed(in.since(start), negative, operand);
        }
        return grammar.primaries.primary();
    }

    private Attribute identity(int start) {
        boolean always = in.accept("ALWAYS");
        if (!always) {
            in.expect("BY", "DEFAULT");
        }
        in.expect("AS", "IDENTITY");
        Map<String, BigDecimal> settings = new HashMap<>();
        boolean cycle = false;
        if (in.accept("(")) {
            while (!in.accept(")")) {
                String setting = in.peek().keyword();
                if (in.accept("NO")) {
                    in.next();
                } else if (in.accept("CYCLE")) {
                    cycle = true;
                } else if (in.accept("START", "WITH")
                        || in.accept("INCREMENT", "BY")
                        || in.acceptAny("MINVALUE", "MAXVALUE")) {
                    boolean negative = in.at("-");
                    in.acceptAny("-", "+");
                    if (!in.at(Token.Kind.NUMBER) || !in.peek().text().matches("\\d{1,38}\\.?")) {
                        throw in.expected("a whole number");
                    }
                    BigDecimal value = new BigDecimal(in.next().text());
                    settings.put(setting, negative ? value.negate() : value);
                } else if (!in.accept(",")) {
                    throw in.expected("an identity setting");
                }
            }
        }
        return new Attribute.Identity(
                in.since(start),
                always,
                Optional.ofNullable(settings.get("START")),
                Optional.ofNullable(settings.get("INCREMENT")),
                Optional.ofNullable(settings.get("MINVALUE")),
                Optional.ofNullable(settings.get("MAXVALUE")),
                cycle);
    }

    /** What follows COMPRESS: a list, a single constant, or nothing. */
    private List<Expression> compressedValues() {
        if (in.at("(")) {
            return in.parenthesizedList(this::constant);
        }
        boolean atConstant = in.at(Token.Kind.STRING)
                || in.at(Token.Kind.NUMBER)
                || in.at(Token.Kind.HEXADECIMAL)
                || in.atAny("NULL", "-", "+")
                || (in.atAny("DATE", "TIME", "TIMESTAMP") && in.peek(1).kind() == Token.Kind.STRING);
        return atConstant ? List.of(constant()) : List.of();
    }
}
