package io.teradatamodels.migrate.dbt;

import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.TemplateText;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Translates one {@code for}, with its filter, its {@code else} and what it asks of {@code loop}. */
record LoopTranslator(Tag.For loop, TermTranslator terms, TemplateText out) {
    /** {@code tags} writes a body. */
    void write(Consumer<List<Tag>> tags) {
        JinjaVariables variables = terms.variables;
        VelocityCode items = terms.code(loop.items()).iterable();
        if (loop.filter().isPresent()) {
            items = filtered(items, loop.filter().get());
        } else if (!loop.otherwise().isEmpty()
                || JinjaVariables.all(loop.body(), Term.Member.class)
                        .anyMatch(member -> member.path().matches("loop\\.(length|revindex0?|previtem|nextitem)"))) {
            VelocityCode named = VelocityCode.of(variables.fresh("items"), VelocityCode.Type.LIST);
            out.code("#set(" + named.text() + " = " + items.text() + ")");
            items = named;
        }
        VelocityCode all = items;
        variables.within(() -> {
            open(all);
            String size = all.text() + ".size()";
            Map.of("index", "$foreach.count", "index0", "$foreach.index", "length", size)
                    .forEach((key, text) ->
                            variables.define("loop." + key, VelocityCode.of(text, VelocityCode.Type.NUMBER)));
            Stream.of("first", "last")
                    .forEach(key -> variables.define(
                            "loop." + key, VelocityCode.of("$foreach." + key, VelocityCode.Type.FLAG)));
            variables.define(
                    "loop.revindex", VelocityCode.operation(size + " - $foreach.index", VelocityCode.Type.NUMBER));
            variables.define(
                    "loop.revindex0", VelocityCode.operation(size + " - $foreach.count", VelocityCode.Type.NUMBER));
            variables.define(
                    "loop.nextitem",
                    VelocityCode.of("$jinja.get(" + all.text() + ", $foreach.count)", VelocityCode.Type.MAYBE));
            variables.define(
                    "loop.previtem",
                    VelocityCode.of(
                            "$jinja.last($jinja.cut(" + all.text() + ", 0, $foreach.index))", VelocityCode.Type.MAYBE));
            tags.accept(loop.body());
        });
        out.code("#end");
        if (!loop.otherwise().isEmpty()) {
            out.code("#if(!" + all.text() + ")");
            variables.within(() -> tags.accept(loop.otherwise()));
            out.code("#end");
        }
    }

    /** Collects the items that pass the filter before the loop starts, since {@code loop.last} counts only those. */
    private VelocityCode filtered(VelocityCode items, Term filter) {
        JinjaVariables variables = terms.variables;
        String chosen = variables.fresh("chosen");
        // The filter is translated once for a trial, so that no #foreach is left open if it has no counterpart.
        variables.within(() -> {
            loop.names().forEach(name -> variables.assign(name, VelocityCode.Type.ANY));
            terms.withoutHoisting(() -> terms.condition(filter));
        });
        out.code("#set(" + chosen + " = [])");
        variables.within(() -> {
            String item = open(items);
            out.code("#if(" + terms.condition(filter).text() + ")#do(" + chosen + ".add(" + item + "))#end#{end}");
        });
        return VelocityCode.of(chosen, VelocityCode.Type.LIST);
    }

    /** Writes the #foreach, and gives the variable that holds each item. */
    private String open(VelocityCode items) {
        JinjaVariables variables = terms.variables;
        List<String> names = loop.names();
        VelocityCode.Type type =
                items.text().startsWith("$jinja.range(") ? VelocityCode.Type.NUMBER : VelocityCode.Type.ANY;
        String item = variables.assign(String.join("_", names), type);
        out.code("#foreach(" + item + " in " + items.argument() + ")");
        for (int i = 0; names.size() > 1 && i < names.size(); i++) {
            out.code("#set(" + variables.assign(names.get(i), VelocityCode.Type.ANY) + " = " + item + "[" + i + "])");
        }
        return item;
    }
}
