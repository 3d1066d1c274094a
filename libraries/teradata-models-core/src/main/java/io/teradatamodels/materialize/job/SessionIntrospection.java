package io.teradatamodels.materialize.job;

import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers {@code $db} from a session. */
public record SessionIntrospection(Session session, DataDictionary dictionary, Map<Integer, String> standIns)
        implements Introspection {
    private static final int MAXIMUM_ROWS = 100_000;

    public SessionIntrospection(Session session, DataDictionary dictionary) {
        this(session, dictionary, Map.of());
    }

    @Override
    public List<Catalog.Column> columns(String query) {
        return session.describe(query);
    }

    @Override
    public List<Map<String, @Nullable Object>> query(String sql) {
        return session.read(session.admit(sql), rows -> {
            List<String> labels = ResultText.labels(rows);
            List<Map<String, @Nullable Object>> all = new ArrayList<>();
            while (rows.next()) {
                refuseMore(all.size());
                List<@Nullable String> texts = ResultText.row(rows);
                Map<String, @Nullable Object> row = new Row();
                for (int i = 0; i < labels.size(); i++) {
                    Object value = rows.getObject(i + 1);
                    row.put(labels.get(i), value instanceof Number ? value : texts.get(i));
                }
                all.add(row);
            }
            return all;
        });
    }

    @Override
    public DbtHost.Rows rows(String sql) {
        return session.read(session.admit(sql), rows -> {
            List<String> labels = ResultText.labels(rows);
            List<List<@Nullable Object>> all = new ArrayList<>();
            while (rows.next()) {
                refuseMore(all.size());
                List<@Nullable String> texts = ResultText.row(rows);
                List<@Nullable Object> row = new ArrayList<>();
                for (int i = 0; i < labels.size(); i++) {
                    row.add(typed(rows.getObject(i + 1), texts.get(i)));
                }
                all.add(row);
            }
            return new DbtHost.Rows(labels, all);
        });
    }

    /** A value as dbt has it, which makes a decimal of every number that is not an integer. */
    private static @Nullable Object typed(@Nullable Object value, @Nullable String text) {
        if (value instanceof Double || value instanceof Float) {
            return new BigDecimal(value.toString());
        }
        if (value instanceof Number number) {
            return value instanceof BigDecimal ? value : (Object) number.longValue();
        }
        if (text != null && value instanceof java.sql.Date) {
            return LocalDate.parse(text);
        }
        if (text != null && value instanceof java.sql.Timestamp) {
            return DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
        }
        return text;
    }

    private static void refuseMore(int rows) {
        if (rows == MAXIMUM_ROWS) {
            throw new DiagnosticException(
                    "A template's query gives more than " + MAXIMUM_ROWS + " rows.", "Aggregate them in SQL.");
        }
    }

    @Override
    public Optional<ObjectKind> kind(RelationName written) {
        RelationName relation = session.reach(written);
        dictionary.refresh(session, relation, relation.name().text());
        return dictionary.kind(session, relation);
    }

    @Override
    public long execute(String sql) {
        return Scripts.run(session, sql);
    }

    /** Keeps its columns in order, and finds one by its name in any case or by its number from 0. */
    private static final class Row extends LinkedHashMap<String, @Nullable Object> implements Sizes.Fetched {
        @Override
        public @Nullable Object get(Object key) {
            return super.get(keySet().stream()
                    .skip(key instanceof Integer index ? index : 0)
                    .filter(name -> key instanceof Integer || name.equalsIgnoreCase(key.toString()))
                    .findFirst()
                    .orElse(""));
        }
    }
}
