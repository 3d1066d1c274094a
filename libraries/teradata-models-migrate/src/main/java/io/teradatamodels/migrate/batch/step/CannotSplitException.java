package io.teradatamodels.migrate.batch.step;

/** Says why a script cannot be taken apart into models without changing what it does. */
public final class CannotSplitException extends RuntimeException {
    public CannotSplitException(String reason) {
        super(reason, null, false, false);
    }
}
