package io.teradatamodels.bteq;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.script.Condition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** One thing that a BTEQ script does. */
public sealed interface Instruction {
    Position position();

    /** What stands after THEN if this is an .IF, and otherwise this instruction. */
    default Instruction unconditional() {
        return this instanceof When test ? test.action().unconditional() : this;
    }

    /** Statements that are sent together. */
    record Send(ScriptRequest request) implements Instruction {
        @Override
        public Position position() {
            return request.position(0);
        }
    }

    /** {@code = n}, which sends the last request again. */
    record SendAgain(Position position, long times) implements Instruction {}

    /** {@code .IF}. A block with .ELSE and .ENDIF is read as jumps. */
    record When(Position position, Condition condition, Instruction action) implements Instruction {}

    record Jump(Position position, Name label) implements Instruction {}

    /** Follows a file that another run file has run, and jumps to the end of that one. */
    record LeaveRunFile(Position position, Name label) implements Instruction {}

    record Label(Position position, Name name) implements Instruction {}

    /** The status is digits, a word such as ERRORCODE, or empty. */
    record Quit(Position position, String status) implements Instruction {}

    /** {@code .SET ERRORLEVEL}. {@code others} is the severity of UNKNOWN. */
    record Severities(Position position, Map<Integer, Integer> byCode, OptionalInt others) implements Instruction {}

    /** {@code .SET ERRORLEVEL ON} or {@code OFF}. */
    record Grading(Position position, boolean on) implements Instruction {}

    record MaximumError(Position position, int severity) implements Instruction {}

    /** How often the next request is sent. With no count, it is until the import runs out of records. */
    record Repeat(Position position, OptionalLong times, OptionalLong pack, OptionalLong records)
            implements Instruction {}

    /** {@code .SET PACK}: how many records one request takes. */
    record Pack(Position position, long records) implements Instruction {}

    record RepeatStop(Position position, boolean on) implements Instruction {}

    /** The delimiter matters only to VARTEXT. */
    record OpenImport(Position position, String file, RecordForm form, String delimiter, long skipped)
            implements Instruction {}

    record CloseImport(Position position) implements Instruction {}

    /** {@code limit} is the most rows that each query writes. */
    record OpenExport(Position position, String file, RecordForm form, long limit) implements Instruction {}

    record CloseExport(Position position) implements Instruction {}

    /** {@code .SET RECORDMODE} or {@code .SET INDICDATA}. */
    record ResponseForm(Position position, RecordForm form) implements Instruction {}

    /** A setting that shapes a report. */
    record Layout(Position position, UnaryOperator<ReportLayout> change) implements Instruction {}

    /** The session's character set, which is that of its files. */
    record Encoding(Position position, Charset charset) implements Instruction {}

    record SessionMode(Position position, TransactionMode mode) implements Instruction {}

    record Remark(Position position, String text) implements Instruction {}

    record Logon(Position position) implements Instruction {}

    record Logoff(Position position) implements Instruction {}

    /** {@code .RUN} or {@code .COMPILE}. A script that has been read keeps only those whose file it writes itself. */
    record RunFile(Position position, String file, int skippedLines, boolean isOneRequest) implements Instruction {}

    /** A setting that would shape a report, and that we do not follow. */
    record WithoutEffect(Position position, String name) implements Instruction {}

    /** A command that concerns only BTEQ's own sessions or its printout. */
    record Nothing(Position position) implements Instruction {}
}
