package io.teradatamodels.compile.memory;

import io.teradatamodels.compile.check.KnownRelations;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.FileTexts;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Tells what a memory gives back exactly as it was, and may hold. A node that has anything else is compiled each time. */
public final class Storable {
    private final Secrets secrets;
    private final Map<SqlType, Boolean> types = new ConcurrentHashMap<>();

    public Storable(Secrets secrets) {
        this.secrets = secrets;
    }

    /** A warning in another file may move without a change to the node. */
    public boolean warnings(Resource resource, List<Diagnostic> problems) {
        return problems.stream()
                .allMatch(problem -> !problem.isError()
                        && isInItsTemplate(resource, problem.position())
                        && isPublic(problem.toString()));
    }

    private static boolean isInItsTemplate(Resource resource, Optional<Position> position) {
        return resource.position().file().endsWith(".sql")
                && position.filter(
                                place -> place.file().equals(resource.position().file()))
                        .isPresent();
    }

    /** The argument of a {@code #config}. */
    public boolean config(Value value) {
        return !Strings.CI.endsWithAny(value.position().file(), ".yml", ".yaml")
                && isPlain(value.plain())
                && Value.of(value.position(), value.plain()).equals(value);
    }

    public boolean yaml(FileTexts.Parsed file) {
        return isPublic(file.text().content()) && hasPlainScalars(file.value());
    }

    private boolean hasPlainScalars(Value value) {
        Object content = value.content();
        if (content instanceof Map<?, ?> || content instanceof List<?>) {
            for (Object part : content instanceof Map<?, ?> map ? map.values() : (List<?>) content) {
                if (!hasPlainScalars((Value) part)) {
                    return false;
                }
            }
            return true;
        }
        return content instanceof BigDecimal || isPlain(content);
    }

    private boolean isPlain(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.keySet().stream().allMatch(this::isPlain)
                    && map.values().stream().allMatch(this::isPlain);
        }
        if (value instanceof List<?> list) {
            return list.stream().allMatch(this::isPlain);
        }
        return value instanceof String text
                ? isPublic(text)
                : value == null || value instanceof Boolean || value instanceof Integer;
    }

    public boolean columns(KnownRelations.Description description, Map<Name, String> descriptions) {
        return table(description.likely())
                && (description.sure().equals(description.likely()) || table(description.sure()))
                && descriptions.values().stream().allMatch(this::isPublic);
    }

    private boolean table(Catalog.Table table) {
        return table.periods().isEmpty()
                && table.primaryIndex().isEmpty()
                && table.partitioning().isEmpty()
                && table.columns().stream()
                        .allMatch(column -> column.title().isEmpty()
                                && isPublic(column.name().text())
                                && types.computeIfAbsent(column.type(), Storable::comesBack));
    }

    private static boolean comesBack(SqlType type) {
        try {
            return MemoryReader.type(type.sql()).equals(type);
        } catch (SqlSyntaxException ofAnalysisAlone) {
            return false;
        }
    }

    private boolean isPublic(String text) {
        return secrets.hide(text).equals(text);
    }
}
