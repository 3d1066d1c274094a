package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.types.Name;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Walks any node through its record components, so that a new kind of node cannot be left out of a walk. */
final class Trees {
    /** Fields, and not accessors: the JVM generates a class for each method that reflection calls often. */
    private static final ClassValue<Field[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .filter(component -> mayHoldNodes(component.getType()))
                    .map(component -> FieldUtils.getDeclaredField(type, component.getName(), true))
                    .toArray(Field[]::new);
        }
    };

    private Trees() {}

    private static boolean mayHoldNodes(Class<?> type) {
        return !type.isPrimitive()
                && !type.isEnum()
                && type != Span.class
                && type != String.class
                && type != Name.class;
    }

    static List<Node> children(Node node) {
        List<Node> children = new ArrayList<>();
        addChildren(node, children);
        return children;
    }

    static <T> List<T> findAll(Node root, Class<T> type) {
        List<T> found = new ArrayList<>();
        // A stack, since a chain of operators can be deeper than a thread's.
        List<Node> pending = new ArrayList<>(List.of(root));
        while (!pending.isEmpty()) {
            Node node = pending.remove(pending.size() - 1);
            if (type.isInstance(node)) {
                found.add(type.cast(node));
            }
            int first = pending.size();
            addChildren(node, pending);
            for (int last = pending.size() - 1; first < last; first++, last--) {
                Collections.swap(pending, first, last);
            }
        }
        return found;
    }

    /** A node that lies more than {@code height} levels down, if there is one. */
    static Optional<Node> below(Node root, int height) {
        List<Node> level = List.of(root);
        for (int i = 0; i < height && !level.isEmpty(); i++) {
            level = level.stream().flatMap(node -> children(node).stream()).toList();
        }
        return level.stream().findFirst();
    }

    private static void addChildren(Node node, List<Node> children) {
        for (Field component : COMPONENTS.get(node.getClass())) {
            try {
                collect(component.get(node), children);
            } catch (IllegalAccessException impossible) {
                throw new LinkageError("Cannot read " + component, impossible);
            }
        }
    }

    private static void collect(Object value, List<Node> children) {
        if (value instanceof Optional<?> optional) {
            if (optional.isPresent()) {
                collect(optional.get(), children);
            }
        } else if (value instanceof Node node) {
            children.add(node);
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                collect(list.get(i), children);
            }
        }
    }
}
