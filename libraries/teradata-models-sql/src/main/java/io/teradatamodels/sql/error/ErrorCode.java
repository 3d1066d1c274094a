package io.teradatamodels.sql.error;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The errors of Teradata that we raise or react to, by the numbers that a server gives them. */
public enum ErrorCode {
    /** Valid on Teradata, but not implemented here. Teradata has no such code. */
    NOT_SUPPORTED(0),
    /** A fault in the local target itself. Teradata has no such code either, so JDBC shows it as 0. */
    LOCAL_BUG(1),

    // The JDBC driver's own.
    BATCH_TYPES_DIFFER(857),
    INVALID_CONNECTION_TYPE(1143),
    BATCH_FAILED(1338),
    INVALID_CONNECTION_VALUE(1535),
    INVALID_CONNECTION_PARAMETER(1536),

    // The database's.
    BAD_ARGUMENT_FOR_SQRT(2603),
    BAD_ARGUMENT_FOR_LOG(2605),
    BAD_ARGUMENT_FOR_LN(2607),
    PRECISION_LOSS(2614),
    NUMERIC_OVERFLOW(2616, Cause.BAD_ROW),
    OVERFLOW_IN_EXPRESSION(2617, Cause.BAD_ROW),
    DIVISION_BY_ZERO(2618),
    BAD_CHARACTER_IN_NUMBER(2620, Cause.BAD_ROW),
    BAD_CHARACTER_IN_COLUMN(2621, Cause.BAD_ROW),
    /** Teradata gives it for **. The local target also gives it for the functions whose own code we do not know. */
    BAD_ARGUMENT_FOR_MATH(2622),
    DEADLOCK(2631, Cause.TRANSIENT),
    TOO_MANY_LOAD_JOBS(2633),
    FASTLOAD_TABLE_NOT_EMPTY(2636),
    TOO_MANY_TRANSACTIONS(2639, Cause.TRANSIENT),
    TABLE_WAS_RESTRUCTURED(2641, Cause.TRANSIENT),
    NO_ROOM_IN_DATABASE(2644),
    NO_SPOOL_SPACE(2646),
    TABLE_IS_BEING_LOADED(2652),
    SUBSCRIPT_OUT_OF_BOUNDS(2663),
    INVALID_DATE(2665, Cause.BAD_ROW),
    INVALID_DATE_SUPPLIED(2666, Cause.BAD_ROW),
    FOREIGN_KEY_VIOLATION(2700, Cause.BAD_ROW),
    DUPLICATE_PRIMARY_INDEX(2801, Cause.BAD_ROW),
    DUPLICATE_ROW(2802, Cause.BAD_ROW),
    DUPLICATE_SECONDARY_INDEX(2803, Cause.BAD_ROW),
    REQUEST_LOST_IN_RESTART(2825, Cause.TRANSIENT),
    OUTPUT_LOST_IN_RESTART(2826),
    ROLLED_BACK_IN_RECOVERY(2828, Cause.TRANSIENT),
    INVALID_ACCOUNT(3002, Cause.CREDENTIALS),
    INVALID_PASSWORD(3003, Cause.CREDENTIALS),
    UNKNOWN_USER(3004, Cause.CREDENTIALS),
    PASSWORD_EXPIRED(3032, Cause.CREDENTIALS),
    LOGONS_DISABLED(3055),
    ABORTED_BY_USER(3110),
    NOT_IN_GROUP_BY(3504),
    TOO_MANY_END_TRANSACTIONS(3510),
    ABORTED_WITH_MESSAGE(3513),
    ABORTED_BY_STATEMENT(3514),
    DUPLICATE_COLUMN(3515),
    NO_RIGHT_ON_OBJECT(3523),
    NO_RIGHT_ON_DATABASE(3524),
    NO_SUCH_INDEX(3526),
    INVALID_FORMAT(3530),
    ILLEGAL_CONVERSION(3532),
    TEXT_IS_NOT_A_NUMBER(3535, Cause.BAD_ROW),
    LIKE_NEEDS_TEXT(3544),
    DATABASE_NOT_EMPTY(3552),
    CANNOT_DROP_COLUMN(3557),
    CANNOT_ALTER_COLUMN(3558),
    NEW_COLUMN_NEEDS_DEFAULT(3559),
    NESTED_AGGREGATE(3568),
    MISPLACED_AGGREGATE(3569),
    DEFINITION_NOT_SOLITARY(3576),
    FUNCTION_NEEDS_TEXT(3580),
    NO_SUCH_PARAMETER(3594),
    DATABASE_CHANGE_CONFLICT(3598, Cause.TRANSIENT),
    TABLE_CHANGE_CONFLICT(3603, Cause.TRANSIENT),
    NULL_IN_NOT_NULL_COLUMN(3604, Cause.BAD_ROW),
    COLUMN_GIVEN_TWICE(3606),
    SUBQUERY_HAS_TOO_MANY_COLUMNS(3607),
    SUBQUERY_HAS_TOO_FEW_COLUMNS(3608),
    ILLEGAL_COMPRESS(3623),
    NO_STATISTICS(3624),
    AGGREGATE_IN_GROUP_BY(3625),
    INVALID_ORDER_BY_POSITION(3637),
    ILLEGAL_BYTE_COMPARISON(3640),
    BRANCHES_DIFFER_IN_COLUMNS(3653),
    BRANCHES_DIFFER_IN_TYPE(3654),
    SUBQUERY_GAVE_SEVERAL_ROWS(3669),
    SINGLE_AMP_SELECT(3695),
    SYNTAX_ERROR(3706),
    UNEXPECTED_TOKEN(3707),
    REQUEST_TOO_COMPLEX(3710),
    ONLY_COMMIT_AFTER_DEFINITION(3722),
    INVALID_NAME_LENGTH(3737),
    COLUMN_NEEDS_TYPE(3739),
    MALFORMED_NUMBER(3751),
    UNCLOSED_STRING(3760),
    ILLEGAL_WHEN_CLAUSE(3771),
    UNCLOSED_COMMENT(3776),
    IMPROPER_JOIN_REFERENCE(3782),
    BRANCH_TYPE_MISMATCH(3800),
    RENAME_ACROSS_DATABASES(3801),
    NO_SUCH_DATABASE(3802),
    TABLE_EXISTS(3803),
    VIEW_EXISTS(3804),
    MACRO_EXISTS(3805),
    NO_SUCH_OBJECT(3807),
    AMBIGUOUS_COLUMN(3809),
    /** For a column that is named with its table. */
    NO_SUCH_COLUMN(3810),
    NOT_NULL_COLUMN_NEEDS_VALUE(3811, Cause.BAD_ROW),
    TOO_FEW_VALUES(3812),
    TOO_MANY_VALUES(3813),
    TOO_FEW_PARAMETERS(3816),
    TOO_MANY_PARAMETERS(3817),
    UNRESOLVED_COLUMN(3822),
    VIEW_NOT_UPDATABLE(3823),
    NO_SUCH_MACRO(3824),
    ORDER_BY_NEEDS_POSITIONS(3848),
    NOT_A_TABLE(3853),
    NOT_A_VIEW(3854),
    /** The local target also gives it for what is not a function or not a join index. */
    NOT_A_MACRO(3855),
    TABLE_NAMED_TWICE(3868),
    INVALID_GROUP_BY_POSITION(3883),
    BRANCH_NEEDS_TABLE(3888),
    TOO_MANY_COLUMNS(3919),
    ONLY_END_AFTER_DEFINITION(3932),
    ROW_TOO_LONG(3933),
    PARAMETER_NOT_SET(3939),
    INVALID_PARENT_KEY(3977),
    TEXT_TRUNCATED(3996, Cause.BAD_ROW),
    FOREIGN_FILE_UNREADABLE(4969),
    TABLE_IS_REFERENCED(5313),
    /** Also given when the owner of a view lacks a right on what the view reads. */
    NO_RIGHT_ON_COLUMN(5315),
    CHECK_VIOLATION(5317, Cause.BAD_ROW),
    NO_SUCH_CONSTRAINT(5322),
    KEY_COLUMN_NULLABLE(5323),
    INVALID_EXTRACT_OPERAND(5326),
    VOLATILE_TABLE_IN_OTHER_DATABASE(5340),
    VOLATILE_TABLE_NOT_ALTERABLE(5341),
    CAST_ACROSS_CHARACTER_SETS(5355),
    INVALID_DATETIME_OPERATION(5407),
    INVALID_TRIGGER(5423),
    TABLE_HAS_TRIGGER(5425),
    TRIGGERS_NEST_TOO_DEEPLY(5431),
    TABLE_HAS_JOIN_INDEX(5467),
    INVALID_SAMPLE(5473),
    AGGREGATE_BESIDE_OLD_WINDOW(5478),
    MISPLACED_WINDOW(5479),
    NESTED_WINDOW(5480),
    WINDOW_IN_GROUP_BY(5481),
    NOT_A_PROCEDURE(5494),
    NO_SUCH_PROCEDURE(5495),
    COLUMN_NEEDS_NAME(5506),
    CALL_IN_OTHER_MODE(5510),
    /** Also the code of each error and warning that compiling a procedure gives. */
    PROCEDURE_NOT_CREATED(5526),
    INVALID_CALL_ARGUMENT(5531),
    MISPLACED_RANDOM(5532),
    COMMENT_TOO_LONG(5550),
    INVALID_UPSERT(5565),
    NOT_ALLOWED_IN_PROCEDURE(5568),
    NO_SUCH_FUNCTION(5589),
    DATABASE_EXISTS(5612),
    /** For a column that is named alone. */
    COLUMN_NOT_FOUND(5628),
    INDEX_ON_LARGE_OBJECT(5660),
    LARGE_OBJECT_AS_KEY(5690),
    INVALID_PARTITION_FUNCTION(5713),
    UNIQUE_INDEX_LACKS_PARTITION_COLUMN(5714),
    PARTITIONING_VIOLATION(5728, Cause.BAD_ROW),
    INVALID_MERGE_CONDITION(5758),
    LARGE_OBJECT_IN_EXPRESSION(5770),
    TYPE_NOT_COMPARABLE(5771),
    IDENTITY_NOT_UPDATABLE(5776),
    ILLEGAL_IDENTITY(5784),
    INVALID_IDENTITY_SETTING(5785),
    MERGE_UPDATES_INDEX(5977),
    UNTRANSLATABLE_CHARACTER(6706, Cause.BAD_ROW),
    INVALID_TIME_VALUE(6758, Cause.BAD_ROW),
    INVALID_TIMESTAMP(6760, Cause.BAD_ROW),
    INVALID_TIME(6761, Cause.BAD_ROW),
    INVALID_INTERVAL(6762, Cause.BAD_ROW),
    ILLEGAL_TOP(6916),
    ILLEGAL_WITH(6926),
    COLUMN_HAS_STATISTICS(6956),
    STATISTICS_ON_ILLEGAL_TYPE(6969),
    INTERVAL_OVERFLOW(7453, Cause.BAD_ROW),
    DATETIME_OVERFLOW(7454, Cause.BAD_ROW),
    INVALID_TIME_ZONE(7455),
    IDENTITY_EXHAUSTED(7545),
    ROW_UPDATED_TWICE(7547),
    INVALID_JSON(7548, Cause.BAD_ROW),
    CASE_NOT_FOUND(7601),
    UNHANDLED_CONDITION(7603),
    RESIGNAL_OUTSIDE_HANDLER(7604),
    CALLS_NEST_TOO_DEEPLY(7605),
    INVALID_CONDITION_NUMBER(7607),
    TARGETS_DO_NOT_MATCH(7608),
    CURSOR_ALREADY_OPEN(7610),
    SELECT_INTO_GAVE_SEVERAL_ROWS(7627),
    CURSOR_NOT_OPEN(7631),
    NO_DATA(7632),
    STATEMENT_NOT_PREPARED(7683),
    INVALID_CREDENTIALS(8017, Cause.CREDENTIALS),
    NO_FREE_SESSION(8024, Cause.TRANSIENT),
    INVALID_PERIOD(9103, Cause.BAD_ROW),
    FUNCTION_FAILED(9134),
    NO_MATCHING_FUNCTION(9881);

    /** What is to blame for an error, which decides what can be done about it. */
    public enum Cause {
        /** The request would fail in the same way again. */
        REQUEST,
        /** A deadlock, a conflict in the dictionary, a restart or a busy server. The work is known to be undone. */
        TRANSIENT,
        /** A value that a column cannot hold, or a row that an index, a constraint or the partitioning forbids. */
        BAD_ROW,
        /** A wrong account, user or password, or a password that has expired. */
        CREDENTIALS
    }

    private static final Map<Integer, ErrorCode> BY_NUMBER =
            Stream.of(values()).collect(toUnmodifiableMap(ErrorCode::number, identity()));

    private final int number;
    private final Cause cause;

    ErrorCode(int number) {
        this(number, Cause.REQUEST);
    }

    ErrorCode(int number, Cause cause) {
        this.number = number;
        this.cause = cause;
    }

    /** Nothing for the many errors of a server that we have no name for. */
    public static Optional<ErrorCode> of(int number) {
        return Optional.ofNullable(BY_NUMBER.get(number));
    }

    public int number() {
        return number;
    }

    public Cause cause() {
        return cause;
    }

    /** Whether the request may simply be sent again. */
    public boolean isRetryable() {
        return cause == Cause.TRANSIENT;
    }
}
