package io.teradatamodels.bteq;

import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the mistakes that show only when a script is read as a whole. */
record ScriptRules(List<Instruction> instructions, Problems problems) {
    void check() {
        checkJumps();
        checkImports();
        checkSession();
        if (instructions.stream().anyMatch(each -> each.unconditional() instanceof Instruction.OpenExport)) {
            instructions.forEach(each -> {
                if (each.unconditional() instanceof Instruction.WithoutEffect setting) {
                    problems.warning(
                            Topic.NO_EFFECT, setting.position(), "." + setting.name() + " has no effect here.", "");
                }
            });
        }
    }

    /** Goes backwards, since a jump only finds the labels that follow it. */
    private void checkJumps() {
        Map<Name, Integer> requestsAfter = new HashMap<>();
        int requests = 0;
        for (int i = instructions.size() - 1; i >= 0; i--) {
            Instruction instruction = instructions.get(i).unconditional();
            if (instruction instanceof Instruction.Send) {
                requests++;
            } else if (instruction instanceof Instruction.Label label) {
                requestsAfter.put(label.name(), requests);
            } else if (instruction instanceof Instruction.Jump jump && !requestsAfter.containsKey(jump.label())) {
                problems.warning(
                        jump.position(),
                        "No .LABEL " + jump.label() + " follows, so the script fails if it comes here.",
                        "A script only jumps forward.");
            } else if (instruction instanceof Instruction.LeaveRunFile leave
                    && requestsAfter.getOrDefault(leave.label(), requests) < requests) {
                problems.warning(
                        leave.position(),
                        "As in BTEQ, the rest of this file does not run after this .RUN, since another script runs this one.",
                        "Let the outermost script run each file.");
            }
        }
    }

    private void checkImports() {
        Optional<Instruction.OpenImport> open = Optional.empty();
        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i).unconditional();
            if (instruction instanceof Instruction.OpenImport file) {
                open = Optional.of(file);
            } else if (instruction instanceof Instruction.Send send
                    && !send.request().fields().isEmpty()) {
                open.ifPresentOrElse(
                        file -> checkFields(send, file.form()),
                        () -> problems.error(
                                send.position(), "This request has USING, and no .IMPORT comes before it.", ""));
            } else if (instruction instanceof Instruction.Repeat repeat
                    && repeat.times().isEmpty()
                    && !nextRequestReadsRecords(i)) {
                problems.error(
                        repeat.position(),
                        "This .REPEAT would never end, since the next request has no USING.",
                        "Give it a count.");
            }
        }
    }

    private boolean nextRequestReadsRecords(int from) {
        for (Instruction later : instructions.subList(from, instructions.size())) {
            if (later.unconditional() instanceof Instruction.Send send) {
                return !send.request().fields().isEmpty();
            }
        }
        return true;
    }

    private void checkFields(Instruction.Send send, RecordForm form) {
        for (ScriptRequest.Field field : send.request().fields()) {
            if (!form.isBinary() && !(field.type() instanceof SqlType.Text)) {
                problems.error(
                        send.position(),
                        "The field " + field.name() + " is " + field.type().sql() + ", and a " + form
                                + " file has only text.",
                        "Make it VARCHAR, or CHAR in a REPORT. The statement converts it.");
            }
        }
    }

    private void checkSession() {
        Set<TransactionMode> modes = EnumSet.noneOf(TransactionMode.class);
        boolean hasSent = false;
        for (Instruction each : instructions) {
            Instruction instruction = each.unconditional();
            hasSent |= instruction instanceof Instruction.Send;
            if (instruction instanceof Instruction.SessionMode session) {
                if (hasSent && modes.isEmpty()) {
                    modes.add(TransactionMode.TERA);
                }
                modes.add(session.mode());
                if (modes.size() > 1) {
                    problems.error(
                            session.position(),
                            "A script runs in one transaction mode, and this one changes it.",
                            "Set the mode before the first request, or make two scripts of it.");
                }
            } else if (instruction instanceof Instruction.Logon && hasSent) {
                problems.warning(
                        instruction.position(),
                        "What follows this second logon runs on the same target as the rest.",
                        "If it was meant for another system or user, move it to a project of its own.");
            }
        }
    }
}
