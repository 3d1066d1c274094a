package io.teradatamodels.compile.render;

import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** What the templates of one node have read of the run, and so what another run must share for them to give the same. */
public final class Readings {
    private final Set<String> variables = new ConcurrentSkipListSet<>();
    private volatile boolean date;
    private volatile boolean unrepeatable;

    /** The names of the environment's variables. */
    public List<String> variables() {
        return List.copyOf(variables);
    }

    public boolean hasDate() {
        return date;
    }

    /** False once a template has logged, or has read something that cannot be watched or that no other run shares. */
    public boolean isRepeatable() {
        return !unrepeatable;
    }

    public void note(List<String> moreVariables, boolean readDate) {
        variables.addAll(moreVariables);
        if (readDate) {
            noteDate();
        }
    }

    void noteDate() {
        date = true;
    }

    public void noteUnrepeatable() {
        unrepeatable = true;
    }

    /** The environment, noting each variable that is asked for. */
    <V> Map<String, V> watching(Map<String, V> environment) {
        return new AbstractMap<>() {
            @Override
            public @Nullable V get(Object name) {
                variables.add(name.toString());
                return environment.get(name);
            }

            @Override
            public boolean containsKey(Object name) {
                return get(name) != null;
            }

            @Override
            public Set<Entry<String, V>> entrySet() {
                noteUnrepeatable();
                return environment.entrySet();
            }
        };
    }
}
