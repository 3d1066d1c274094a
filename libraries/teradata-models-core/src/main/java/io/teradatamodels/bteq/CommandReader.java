package io.teradatamodels.bteq;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** Reads one of BTEQ's dot commands. */
public final class CommandReader {
    /** These concern BTEQ's logon, its sessions, its buffers or what it prints as it goes. */
    private static final List<String> HARMLESS = List.of("""
            AUTOKEYRETRIEVE BRANCHMSG CERTIFICATE CONNECTSTRING DECIMALDIGITS ECHOREQ ENCRYPTION ERROROUT FULLYEAR HALT HELP \
            LARGEOBJECTMODE LOGDATA LOGMECH LOGONPROMPT MESSAGEOUT QUIET RETCANCEL RETRY SECURITY SESSIONS SHOW TDP \
            TIMEMSG TRANSLATE""".split(" "));

    private static final List<String> UNFOLLOWED = List.of(
            "PAGELENGTH",
            "PAGEBREAK",
            "FORMCHAR",
            "EXPORTEJECT",
            "REPORTALIGN",
            "TRIMTRAILINGBLANKS",
            "NOTIFY",
            "HANG");

    private static final List<String> FOLLOWED = List.of("""
            COMPILE DEFAULTS ERRORLEVEL EXPORT GOTO IF IMPORT INDICDATA LABEL LOGOFF LOGON MAXERROR PACK QUIT RECORDMODE REMARK \
            REPEAT REPEATSTOP RETLIMIT RUN SESSION WIDTH""".split(" "));

    private static final Map<String, String> ENCODINGS = Map.of(
            "ASCII", "ISO-8859-1",
            "LATIN1_0A", "ISO-8859-1",
            "LATIN9_0A", "ISO-8859-15",
            "LATIN1252_0A", "windows-1252",
            "LATIN1252_3A0", "windows-1252",
            "UTF8", "UTF-8",
            "UTF16", "UTF-16LE");

    private static final int WIDEST = 1 << 20;

    private final String name;
    private final String arguments;
    private final Position position;
    private final CommandWords words;

    private CommandReader(String name, String arguments, Position position) {
        this.name = name;
        this.arguments = arguments;
        this.position = position;
        this.words = new CommandWords(name, arguments, position);
    }

    /** Refuses, with a {@link DiagnosticException}, a command that we cannot run. */
    public static Instruction read(Part.Command command, Position position) {
        // A setting may go with or without the word SET.
        String written = command.is("SET") ? command.arguments() : command.name() + " " + command.arguments();
        int letters =
                (int) written.chars().takeWhile(Character::isLetterOrDigit).count();
        return new CommandReader(
                        written.substring(0, letters).toUpperCase(Locale.ROOT),
                        written.substring(letters).strip(),
                        position)
                .read();
    }

    private Instruction read() {
        return switch (name) {
            case "GOTO" -> new Instruction.Jump(position, new Name(words.text()));
            case "LABEL" -> new Instruction.Label(position, new Name(words.text()));
            case "QUIT" -> quit();
            case "LOGON" -> new Instruction.Logon(position);
            case "LOGOFF" -> new Instruction.Logoff(position);
            case "REMARK" ->
                new Instruction.Remark(
                        position,
                        StringUtils.strip(arguments, "'\"")
                                .replace("//", " ")
                                .replace("''", "'")
                                .strip());
            case "ERRORLEVEL" -> severities();
            case "MAXERROR" -> whole(new Instruction.MaximumError(position, words.smallNumber()));
            case "REPEAT" -> whole(repeat());
            case "PACK" -> new Instruction.Pack(position, Math.max(1, words.number()));
            case "REPEATSTOP" -> whole(new Instruction.RepeatStop(position, words.isOn()));
            case "RUN", "COMPILE" -> run();
            case "IMPORT" -> whole(openImport());
            case "EXPORT" -> whole(openExport());
            case "RECORDMODE" -> responseForm(RecordForm.DATA);
            case "INDICDATA", "INDICATORMODE" -> responseForm(RecordForm.INDICDATA);
            case "SESSION" -> session();
            case "SESSIONS" -> words.atNumber() ? new Instruction.Nothing(position) : session();
            case "OS", "TSO", "CMS" ->
                throw new DiagnosticException(
                        position,
                        "." + name + " runs a command of the operating system, which a build never does.",
                        "Run it before or after mvn. A file needs no removing before an .EXPORT, which replaces it.");
            default -> setting();
        };
    }

    private Instruction whole(Instruction instruction) {
        words.end();
        return instruction;
    }

    private Instruction quit() {
        String status = StringUtils.strip(arguments, "() ").toUpperCase(Locale.ROOT);
        if (!status.matches("|-?\\d+|ERRORCODE|ERRORLEVEL|ACTIVITYCOUNT")) {
            throw words.expected("a number, ERRORCODE, ERRORLEVEL or ACTIVITYCOUNT");
        }
        return new Instruction.Quit(position, status);
    }

    private Instruction severities() {
        CommandWords list = new CommandWords(name, StringUtils.replaceChars(arguments, "()", "  "), position);
        if (list.atEnd() || list.peek().matches("ON|OFF")) {
            return new Instruction.Grading(position, list.isOn());
        }
        Map<Integer, Integer> byCode = new TreeMap<>();
        OptionalInt others = OptionalInt.empty();
        while (!list.atEnd()) {
            boolean unknown = list.accept("UNKNOWN");
            List<Integer> codes = new ArrayList<>();
            while (list.atNumber()) {
                codes.add(list.smallNumber());
            }
            if (!list.accept("SEVERITY")) {
                throw list.expected("the word SEVERITY");
            }
            int severity = list.smallNumber();
            codes.forEach(code -> byCode.put(code, severity));
            others = unknown ? OptionalInt.of(severity) : others;
        }
        return new Instruction.Severities(position, byCode, others);
    }

    private Instruction repeat() {
        OptionalLong times = OptionalLong.of(1);
        OptionalLong records = OptionalLong.empty();
        if (words.accept("*")) {
            times = OptionalLong.empty();
        } else if (words.accept("RECS")) {
            times = OptionalLong.empty();
            records = OptionalLong.of(words.number());
        } else if (words.atNumber()) {
            times = OptionalLong.of(words.number());
        }
        OptionalLong pack = words.accept("PACK") ? OptionalLong.of(Math.max(1, words.number())) : OptionalLong.empty();
        if (words.accept("REQBUFLEN")) {
            words.number();
        }
        return new Instruction.Repeat(position, times, pack, records);
    }

    private Instruction run() {
        words.accept("FILE", "DDNAME", "DD");
        String file = words.text();
        if (name.equals("COMPILE")) {
            return new Instruction.RunFile(position, file, 0, true);
        }
        return whole(new Instruction.RunFile(position, file, words.accept("SKIP") ? words.smallNumber() : 0, false));
    }

    private Instruction openImport() {
        if (words.accept("RESET")) {
            return new Instruction.CloseImport(position);
        }
        RecordForm form = form(RecordForm.DATA);
        String delimiter = "|";
        if (words.accept("VARTEXT")) {
            form = RecordForm.VARTEXT;
            delimiter = words.peek().matches("(?s)['\"].*") ? delimiter() : delimiter;
        }
        String file = file();
        return new Instruction.OpenImport(position, file, form, delimiter, words.accept("SKIP") ? words.number() : 0);
    }

    private String delimiter() {
        String text = words.text();
        if (words.accept("XC", "XB") && text.matches("(\\p{XDigit}{2})+")) {
            return new String(HexFormat.of().parseHex(text), StandardCharsets.UTF_8);
        }
        if (text.isEmpty()) {
            throw words.expected("a delimiter between its quotes");
        }
        return text;
    }

    private Instruction openExport() {
        if (words.accept("RESET")) {
            return new Instruction.CloseExport(position);
        }
        RecordForm form = form(RecordForm.REPORT);
        String file = file();
        long limit = Long.MAX_VALUE;
        while (words.accept("OPEN", "CLOSE", "NOBOM") || words.peek().equals("LIMIT")) {
            if (words.accept("LIMIT")) {
                limit = limit();
            }
        }
        return new Instruction.OpenExport(position, file, form, limit);
    }

    private long limit() {
        long rows = words.number();
        return rows == 0 ? Long.MAX_VALUE : rows;
    }

    private RecordForm form(RecordForm otherwise) {
        if (words.accept("REPORT", "REPORTWIDE")) {
            return RecordForm.REPORT;
        }
        if (words.accept("DATA")) {
            return RecordForm.DATA;
        }
        return words.accept("INDICDATA") ? RecordForm.INDICDATA : otherwise;
    }

    private String file() {
        if (!words.accept("FILE", "DDNAME", "DD")) {
            throw words.expected("FILE and a name, after REPORT, DATA, INDICDATA or for an import VARTEXT");
        }
        String file = words.text();
        if (file.isBlank() || file.contains("\0")) {
            throw words.expected("the name of a file");
        }
        return file;
    }

    private Instruction responseForm(RecordForm form) {
        return whole(new Instruction.ResponseForm(position, words.isOn() ? form : RecordForm.REPORT));
    }

    private Instruction session() {
        if (words.accept("TRANSACTION", "TRANSACTIONS", "TRANS")) {
            String mode = words.text().toUpperCase(Locale.ROOT);
            if (!mode.matches("ANSI|BTET")) {
                throw new DiagnosticException(position, "The transaction mode is ANSI or BTET.", "");
            }
            return new Instruction.SessionMode(
                    position, mode.equals("ANSI") ? TransactionMode.ANSI : TransactionMode.TERA);
        }
        if (words.accept("CHARSET")) {
            String written = words.text();
            String encoding = ENCODINGS.get(written.replace("-", "").toUpperCase(Locale.ROOT));
            if (encoding == null) {
                throw new DiagnosticException(
                        position,
                        "The character set " + written + " is not supported.",
                        "These are: " + String.join(", ", new TreeSet<>(ENCODINGS.keySet())) + ".");
            }
            return new Instruction.Encoding(position, Charset.forName(encoding));
        }
        if (words.atNumber() || words.accept("SQLFLAG", "RESPBUFLEN", "TWORESPBUFS")) {
            return new Instruction.Nothing(position);
        }
        throw words.expected("TRANSACTION or CHARSET");
    }

    private Instruction setting() {
        if (HARMLESS.contains(name)) {
            return new Instruction.Nothing(position);
        }
        if (UNFOLLOWED.contains(name)) {
            return new Instruction.WithoutEffect(position, name);
        }
        return new Instruction.Layout(position, layoutChange());
    }

    private UnaryOperator<ReportLayout> layoutChange() {
        ReportLayout.Switch toggled = EnumUtils.getEnum(ReportLayout.Switch.class, name);
        if (toggled != null) {
            boolean on = words.isOn();
            Set<Integer> columns = columns();
            return layout -> layout.with(toggled, on, columns);
        }
        return switch (name) {
            case "DEFAULTS" -> layout -> ReportLayout.DEFAULT;
            case "WIDTH" -> {
                int width = Math.min(words.smallNumber(), WIDEST);
                yield layout -> layout.withWidth(width);
            }
            case "RETLIMIT" -> {
                long rows = words.accept("*") ? Long.MAX_VALUE : limit();
                yield layout -> layout.withRowLimit(rows);
            }
            case "SEPARATOR" -> text(ReportLayout.Text.SEPARATOR, separator());
            case "NULL" -> {
                words.accept("AS");
                yield text(ReportLayout.Text.NULL, words.text());
            }
            case "HEADING", "RTITLE", "FOOTING" -> text(ReportLayout.Text.valueOf(name), words.text());
            case "HEADER" -> text(ReportLayout.Text.HEADING, words.text());
            case "FOOTER" -> text(ReportLayout.Text.FOOTING, words.text());
            default -> throw unknown();
        };
    }

    private static UnaryOperator<ReportLayout> text(ReportLayout.Text setting, String text) {
        return layout -> layout.with(setting, text);
    }

    /** A number stands for so many blanks. */
    private String separator() {
        if (words.atEnd()) {
            return ReportLayout.DEFAULT.text(ReportLayout.Text.SEPARATOR);
        }
        if (words.atNumber()) {
            return " ".repeat(Math.min(words.smallNumber(), 254));
        }
        return words.peek().matches("'\\p{XDigit}+'") ? delimiter() : words.text();
    }

    private Set<Integer> columns() {
        Set<Integer> columns = new TreeSet<>();
        words.accept("ALL");
        while (words.atNumber()) {
            columns.add(words.smallNumber());
        }
        words.end();
        return columns;
    }

    private DiagnosticException unknown() {
        List<String> known = new ArrayList<>(FOLLOWED);
        known.addAll(HARMLESS);
        Stream.<Enum<?>[]>of(ReportLayout.Switch.values(), ReportLayout.Text.values())
                .flatMap(Stream::of)
                .forEach(setting -> known.add(setting.name()));
        return new DiagnosticException(
                position,
                "." + name + " is not a BTEQ command that we can run.",
                Suggestions.hint(name, known, "Take it out, or put a star before it."));
    }
}
