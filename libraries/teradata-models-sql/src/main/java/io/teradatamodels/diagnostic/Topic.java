package io.teradatamodels.diagnostic;

/** What a problem is about, where a setting or a result must tell it from others. */
public enum Topic {
    OTHER("Other"),

    // Warnings, which teradata.warnErrorOptions names. Where dbt has the same warning, it has dbt's name.
    TEST_RESULT("LogTestResult"),
    FRESHNESS_RESULT("LogFreshnessResult"),
    EMPTY_SELECTION("NoNodesForSelectionCriteria"),
    UNUSED_PROPERTIES("NoNodeForYamlKey"),
    UNUSED_CONFIG_PATH("UnusedResourceConfigPath"),
    TEST_OF_MISSING_NODE("NodeNotFoundOrDisabled"),
    DEPRECATED_MODEL("DeprecatedModel"),
    JINJA_WARNING("JinjaLogWarning"),
    NO_EFFECT("NoEffect"),
    OFFLINE_CHECK("OfflineCheck"),

    // Errors, from which a run's results take their cause.
    TEMPLATE(""),
    LOGON(""),
    MISSING_FILE(""),
    REQUEST(""),
    OUT_OF_TIME(""),
    ABORTED("");

    private final String warningName;

    Topic(String warningName) {
        this.warningName = warningName;
    }

    /** Empty if no warning is about this. */
    public String warningName() {
        return warningName;
    }
}
