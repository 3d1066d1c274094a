package io.teradatamodels.engine.command;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.RelationDiff;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.DiffRequest;
import io.teradatamodels.engine.select.EarlierStates;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.KeyPart;
import io.teradatamodels.project.Value;
import io.teradatamodels.report.Console;
import io.teradatamodels.report.TextTable;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** {@code diff}: compares two relations by a key. */
public record DiffCommand(
        ProjectCompiler compiler, EarlierStates states, Logons logons, LoggedWork work, Console console) {
    public RelationDiff.Outcome run(DiffRequest request) {
        Optional<CompiledNode> node = compiler.compile().named(request.left());
        List<Name> key = key(request, node);
        RelationDiff diff = new RelationDiff(relation(request.left()), right(request, node), key, request.examples());
        try (Warehouse warehouse = logons.open()) {
            RelationDiff.Outcome outcome = work.read(warehouse, "diff", diff::run);
            print(diff, outcome);
            return outcome;
        }
    }

    private static List<Name> key(DiffRequest request, Optional<CompiledNode> node) {
        List<Name> key = request.key()
                .map(text -> Config.names(Value.of(Position.startOf("teradata.key"), text)))
                .or(() -> node.map(found -> KeyPart.columnsOf(found.spec().key())))
                .orElse(List.of());
        if (key.isEmpty()) {
            throw new DiagnosticException(
                    "There is no key to pair rows by.", "Give -Dteradata.key=id, with commas between several columns.");
        }
        return key;
    }

    private RelationName right(DiffRequest request, Optional<CompiledNode> node) {
        if (request.right().isPresent()) {
            return relation(request.right().get());
        }
        return node.filter(found -> request.state().isGiven())
                .map(found ->
                        states.relations(request.state(), compiler.compile()).get(found.index()))
                .orElseThrow(() -> new DiagnosticException(
                        "There is nothing to compare " + request.left() + " with.",
                        "Give teradata.right, or a teradata.state that has this node."));
    }

    private RelationName relation(String name) {
        Compilation compilation = compiler.compile();
        Optional<CompiledNode> node = compilation.named(name);
        if (node.isPresent()) {
            return node.get().relation();
        }
        if (!name.contains(".")) {
            return new RelationName(compilation.project().target().schema(), new Name(name));
        }
        return RelationName.of(
                StringUtils.unwrap(StringUtils.substringBefore(name, '.'), '"'),
                StringUtils.unwrap(StringUtils.substringAfter(name, '.'), '"'));
    }

    private void print(RelationDiff diff, RelationDiff.Outcome outcome) {
        outcome.schema().forEach(console::info);
        console.info(String.format(
                Locale.ROOT,
                "%s has %,d rows, %,d of them only there.",
                diff.left(),
                outcome.leftRows(),
                outcome.onlyLeft()));
        console.info(String.format(
                Locale.ROOT,
                "%s has %,d rows, %,d of them only there.",
                diff.right(),
                outcome.rightRows(),
                outcome.onlyRight()));
        console.info(String.format(
                Locale.ROOT,
                "Of the %,d in both, %,d differ.",
                outcome.leftRows() - outcome.onlyLeft(),
                outcome.changed()));
        for (RelationDiff.Column column : outcome.columns()) {
            console.info(String.format(Locale.ROOT, "%s differs in %,d:", column.name(), column.rows()));
            List<List<@Nullable String>> table = new ArrayList<>(column.examples());
            table.add(
                    0,
                    Stream.<@Nullable String>concat(diff.key().stream().map(Name::text), Stream.of("left", "right"))
                            .toList());
            TextTable.lines(table).forEach(line -> console.info("    " + line));
        }
    }
}
