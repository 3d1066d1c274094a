package io.teradatamodels.engine.watch;

import java.io.File;
import java.nio.file.Path;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.monitor.FileAlterationListenerAdaptor;
import org.apache.commons.io.monitor.FileAlterationObserver;
import org.apache.commons.lang3.Strings;

/** Waits for a save in a project's folder. It looks again and again, since on some systems the JDK hears of a change only after ten seconds. */
public final class FileChanges extends FileAlterationListenerAdaptor {
    private static final long PAUSE_MILLISECONDS = 60;
    private static final String[] EXTENSIONS = {".sql", ".vm", ".yml", ".yaml", ".csv", ".md", ".bteq", ".btq"};

    private final FileAlterationObserver observer;
    private boolean changed;

    /** Changes count from now on. */
    public FileChanges(Path root, Path buildFolder) {
        this.observer = Uncheck.get(() -> FileAlterationObserver.builder()
                .setPath(root)
                .setFileFilter(file -> isWatched(file, buildFolder.toFile()))
                .get());
        observer.checkAndNotify();
        observer.addListener(this);
    }

    private static boolean isWatched(File file, File buildFolder) {
        String name = file.getName();
        return !name.startsWith(".")
                && (Strings.CI.endsWithAny(name, EXTENSIONS) || (file.isDirectory() && !file.equals(buildFolder)));
    }

    /** Returns once a file has changed since the last call. */
    public void await() throws InterruptedException {
        for (observer.checkAndNotify(); !changed; observer.checkAndNotify()) {
            Thread.sleep(PAUSE_MILLISECONDS);
        }
        changed = false;
    }

    @Override
    public void onFileChange(File file) {
        changed = true;
    }

    @Override
    public void onFileCreate(File file) {
        changed = true;
    }

    @Override
    public void onFileDelete(File file) {
        changed = true;
    }
}
