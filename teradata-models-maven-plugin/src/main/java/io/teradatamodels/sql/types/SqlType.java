package io.teradatamodels.sql.types;

import java.util.OptionalInt;

/** A Teradata data type. */
public sealed interface SqlType {
    /** The type as CAST and CREATE TABLE spell it. */
    String sql();

    enum Integral implements SqlType {
        BYTEINT,
        SMALLINT,
        INTEGER,
        BIGINT;

        @Override
        public String sql() {
            return name();
        }
    }

    /** The types that take no parameters. */
    enum Simple implements SqlType {
        FLOAT,
        DATE,
        XML;

        @Override
        public String sql() {
            return name();
        }
    }

    record Decimal(int precision, int scale) implements SqlType {
        public static final int MAXIMUM_PRECISION = 38;

        @Override
        public String sql() {
            return "DECIMAL(" + precision + "," + scale + ")";
        }
    }

    /** NUMBER. With no scale, its point floats. */
    record Number(OptionalInt precision, OptionalInt scale) implements SqlType {
        @Override
        public String sql() {
            String digits = precision.isPresent() ? String.valueOf(precision.getAsInt()) : "*";
            if (scale.isPresent()) {
                return "NUMBER(" + digits + "," + scale.getAsInt() + ")";
            }
            return precision.isPresent() ? "NUMBER(" + digits + ")" : "NUMBER";
        }
    }

    /** Character data. The length counts characters. */
    record Text(Kind kind, int length, CharacterSet characterSet, CaseRule caseRule) implements SqlType {
        public enum Kind {
            CHAR,
            VARCHAR,
            CLOB
        }

        public static Text varchar(int length, CharacterSet characterSet) {
            return new Text(Kind.VARCHAR, length, characterSet, CaseRule.UNSTATED);
        }

        @Override
        public String sql() {
            return kind + "(" + length + ")" + characterSet.clause() + caseRule.clause();
        }
    }

    record Bytes(Kind kind, int length) implements SqlType {
        public enum Kind {
            BYTE,
            VARBYTE,
            BLOB
        }

        @Override
        public String sql() {
            return kind + "(" + length + ")";
        }
    }

    record Time(int precision, boolean zoned) implements SqlType {
        @Override
        public String sql() {
            return "TIME(" + precision + ")" + (zoned ? " WITH TIME ZONE" : "");
        }
    }

    record Timestamp(int precision, boolean zoned) implements SqlType {
        @Override
        public String sql() {
            return "TIMESTAMP(" + precision + ")" + (zoned ? " WITH TIME ZONE" : "");
        }
    }

    /** An interval from its leading field to its last. {@code fraction} matters only when the last is SECOND. */
    record Interval(Field leading, Field last, int precision, int fraction) implements SqlType {
        public enum Field {
            YEAR,
            MONTH,
            DAY,
            HOUR,
            MINUTE,
            SECOND
        }

        @Override
        public String sql() {
            if (leading == Field.SECOND) {
                return "INTERVAL SECOND(" + precision + "," + fraction + ")";
            }
            String start = "INTERVAL " + leading + "(" + precision + ")";
            if (leading == last) {
                return start;
            }
            return start + " TO " + last + (last == Field.SECOND ? "(" + fraction + ")" : "");
        }
    }

    /** A period of DATE, TIME or TIMESTAMP. */
    record Period(SqlType element) implements SqlType {
        @Override
        public String sql() {
            return "PERIOD(" + element.sql() + ")";
        }
    }

    record Json(int length, CharacterSet characterSet) implements SqlType {
        @Override
        public String sql() {
            return "JSON(" + length + ")" + characterSet.clause();
        }
    }

    /** A type that we know only by its spelling: a user-defined type, an array, ST_GEOMETRY or DATASET. */
    record Other(String sql) implements SqlType {}

    enum CharacterSet {
        /** Left to the user's default on the server. */
        UNSTATED,
        LATIN,
        UNICODE,
        GRAPHIC,
        KANJISJIS,
        KANJI1;

        String clause() {
            return this == UNSTATED ? "" : " CHARACTER SET " + name();
        }
    }

    enum CaseRule {
        /** Left to the transaction mode. */
        UNSTATED,
        CASESPECIFIC,
        NOT_CASESPECIFIC;

        String clause() {
            return this == UNSTATED ? "" : " " + name().replace('_', ' ');
        }
    }
}
