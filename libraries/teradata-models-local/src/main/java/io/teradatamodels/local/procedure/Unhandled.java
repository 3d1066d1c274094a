package io.teradatamodels.local.procedure;

/** Carries an exception that no handler of a procedure takes to its caller. */
final class Unhandled extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Raised condition;

    Unhandled(Raised condition) {
        super(null, null, false, false);
        this.condition = condition;
    }
}
