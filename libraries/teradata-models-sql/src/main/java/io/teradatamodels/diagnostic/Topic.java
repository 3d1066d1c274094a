package io.teradatamodels.diagnostic;

import java.util.EnumSet;
import java.util.List;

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

    // Advice: warnings about SQL that runs, but badly. A node's ignore_advice names them too.
    JOIN_WITHOUT_CONDITION("JoinWithoutCondition"),
    JOIN_ACROSS_TYPES("JoinAcrossTypes"),
    SKEWED_PRIMARY_INDEX("SkewedPrimaryIndex"),
    NO_PARTITION_ELIMINATION("NoPartitionElimination"),
    SET_WITHOUT_UNIQUE_INDEX("SetWithoutUniqueIndex"),
    TABLE_WITHOUT_REF("TableWithoutRef"),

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

    public static List<String> adviceNames() {
        return EnumSet.range(JOIN_WITHOUT_CONDITION, TABLE_WITHOUT_REF).stream()
                .map(Topic::warningName)
                .toList();
    }
}
