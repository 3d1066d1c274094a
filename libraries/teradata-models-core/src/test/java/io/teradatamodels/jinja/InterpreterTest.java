package io.teradatamodels.jinja;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.library.DbtLibrary;
import io.teradatamodels.jinja.library.QueryTable;
import io.teradatamodels.jinja.run.JinjaInterpreter;
import io.teradatamodels.jinja.run.Written;
import io.teradatamodels.jinja.syntax.Block;
import io.teradatamodels.jinja.syntax.JinjaFile;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InterpreterTest {
    private static final Instant NOW = Instant.parse("2024-01-31T23:30:00Z");

    private final Map<String, Object> given = new HashMap<>();
    private final JinjaInterpreter interpreter = new JinjaInterpreter(new WorkBudget(), false);

    /** Each case is a template, and below it what Jinja 3.1 writes for it, with a pilcrow for a line break. */
    static Stream<String> cases() {
        return Stream.of(Bundled.text(InterpreterTest.class, "cases.txt").split("\n\n"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void writesWhatJinjaWrites(String example) {
        assertThat(render(StringUtils.substringBefore(example, "\n")))
                .isEqualTo(StringUtils.substringAfter(example, "\n").replace('¶', '\n'));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            a {{ nothing.a }} => 1:6: 'nothing' is undefined.
            {{ 1 + {'a': 1}.b }} => 1:4: A dict has no attribute 'b'.
            {{ 'a' + 1 }} => 1:4: A text and the number 1 cannot be combined with +.
            {{ 1 < 'a' }} => 1:4: The number 1 and a text cannot be put in order.
            {{ 1 / 0 }} => 1:4: This divides by zero.
            {{ 1 | nope }} => 1:4: There is no filter 'nope'.
            {{ 'a'.getClass() }} => 1:4: A text has no attribute 'getClass'.
            {% set a = 1 %}{{ a() }} => 1:19: 'a' is the number 1, which cannot be called.
            {% for a, b in [[1]] %}{% endfor %} => 1:1: This unpacks 1 value into 2 names.
            {% set d = {} %}{% set d.a = 1 %} => 1:17: Only a namespace has attributes that can be set.
            {% set d['a'] = 1 %} => 1:8: Jinja cannot assign to this.
            {% macro m(a) %}{% endmacro %}{{ m(b=1) }} => 1:34: The macro m has no parameter 'b'.
            {% macro m(a) %}{% endmacro %}{{ m(1, 2) }} => 1:34: The macro m takes at most 1 argument.
            {{ return(1) }} => 1:4: return ends a macro, and this is not in one.
            {% include 'a.sql' %} => 1:1: A template cannot read another file with 'include'.
            {{ modules.datetime.date(2023, 2, 30) }} => 1:4: date cannot take these values
            {% macro m() %}{{ m() }}{% endmacro %}{{ m() }} => 1:19: Macros call each other more than 200 deep.
            {{ range(1000000) }} => 1:4: A range may have at most 100000 items.
            {{ 'a' * 5000000 }} => 1:4: This makes a text of more than 4000000 characters.
            {{ 9 ** 99999999 }} => 1:4: This makes a number of more than 10000 digits.
            {% set l = [] %}{% do l.append(l) %}{{ l }} => 1:37: This makes lists or maps that nest more than 100 deep.
            {% set l = [] %}{% for i in range(99) %}{% do l.append([i ~ 'a' * 999999]) %}{% endfor %} => This makes more text, lists and maps than
            {% set n = namespace(l=[]) %}{% for i in range(60) %}{% set n.l = [n.l, n.l] %}{% endfor %}{{ n.l }} => This makes a text of more
            """)
    void refusesWithThePlace(String template, String message) {
        assertThatThrownBy(() -> render(template))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageContaining(message);
    }

    @Test
    void stopsALoopAtTheEndOfItsBudget() {
        WorkBudget budget = new WorkBudget();
        budget.steps(19_990_000);
        JinjaFile endless = parse("{% set l = [1] %}{% for i in l %}{% do l.append(1) %}{% endfor %}");
        assertThatThrownBy(() -> new JinjaInterpreter(budget, false).render(endless, this::lookUp))
                .hasMessageContaining("more than 20000000 steps");
    }

    @Test
    void countsOnlyWhatIsStillHeld() {
        assertThat(render("{% for i in range(40) %}{% set l = [] %}{% do l.append('a' * 999999) %}{% endfor %}done"))
                .isEqualTo("done");
    }

    @Test
    void givesEachPieceItsOffset() {
        assertThat(interpreter.render(parse("a {{- 1 -}}  b\n"), this::lookUp))
                .containsExactly(new Written("a", 0, true), new Written("1", 2, false), new Written("b", 13, true));
    }

    @Test
    void placesTheHostsErrorsAndPassesOnItsFailures() {
        IllegalStateException failure = new IllegalStateException();
        given.put("refuse", (JinjaFunction) arguments -> {
            throw new DiagnosticException("No.", "");
        });
        given.put("crash", (JinjaFunction) arguments -> {
            throw failure;
        });
        assertThatThrownBy(() -> render("\n {{ [refuse()] }}")).hasMessage("m.sql:2:6: No.");
        assertThatThrownBy(() -> render("{{ crash() }}")).isSameAs(failure);
    }

    @Test
    void takesTheHostsValues() {
        given.putAll(Map.of(
                "fixed",
                Map.of(1, List.of(2)),
                "price",
                new BigDecimal("1.50"),
                "day",
                LocalDate.of(2024, 2, 29),
                "start",
                DbtLibrary.moment(NOW)));
        assertThat(
                        render(
                                "{{ fixed[1][0] + 1 }} {{ none in fixed }} {{ price * 2 }} {{ [price] }} {{ day.year }} {{ start }} {{ modules.datetime.datetime.utcnow().hour }}"))
                .isEqualTo("3 False 3.00 [Decimal('1.50')] 2024 2024-01-31 23:30:00+00:00 23");
        assertThatThrownBy(() -> render("{% do fixed[1].append(1) %}")).hasMessageContaining("append cannot change it");
    }

    @Test
    void forgivesUndefinedValuesWhileParsing() {
        assertThat(new JinjaInterpreter(new WorkBudget(), true).value(parse("<{{ a.b['c'](1).d[1:] }}>"), this::lookUp))
                .isEqualTo("<>");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {{ [1] }} => [1]
            {{ '1' }} => '1'
            {{ 1 }}{{ 2 }} => '12'
            {{ 1 | as_text }} => '1'
            {{ '1.5' | as_number }} => 1.5
            {% if 1 %}{{ 'True' | as_bool }}{% endif %} => True
            {{ "{'a': [None]}" | as_native }} => {'a': [None]}
            {{ 'a b' | as_native }} => 'a b'
            """)
    void keepsTheKindOfAValueInYaml(String template, String value) {
        assertThat(Python.repr(interpreter.value(parse(template), this::lookUp)))
                .isEqualTo(value);
    }

    @Test
    void findsBlocksWithoutReadingTheirBodies() {
        List<Block> blocks = Block.in(source("""
                it's text {# {% macro gone() %} #} {% raw %}{% macro gone() %}{% endraw %}
                {% macro broken(a='%}') -%} {{ 1 + }} {{ '{% endmacro %}' }} {%- endmacro %}
                {% materialization copy, adapter='teradata' %}{% endmaterialization %}
                {% macro twice(n: int, more: list[str] = []) %}no{{ return([n * 2, kwargs, other]) }}{% endmacro %}
                """));
        assertThat(blocks).map(Block::name).containsExactly("broken", "copy", "twice");
        assertThat(blocks.get(0).body())
                .isEqualTo(new SourceText(new Position("m.sql", 2, 29), "{{ 1 + }} {{ '{% endmacro %}' }}"));
        assertThat(blocks.get(1).options()).containsEntry("adapter", "teradata");
        assertThatThrownBy(() -> JinjaFile.parse(blocks.get(0).text())).hasMessageStartingWith("m.sql:2:36: ");

        JinjaMacro twice = interpreter.macro(JinjaFile.parse(blocks.get(2).text()), this::lookUp);
        given.putAll(Map.of("twice", twice, "other", "x"));
        assertThat(twice.parameters()).containsExactly("n", "more");
        assertThat(twice.takesAnyName()).isTrue();
        assertThat(render("{{ twice(2, a=1) }}")).isEqualTo("[4, {'a': 1}, 'x']");
    }

    @Test
    void readsAQuerysResultAsAgateDoes() {
        List<String> printed = new ArrayList<>();
        given.put(
                "t",
                QueryTable.of(
                        List.of("Id", "keys"), List.of(List.of(2L, "a"), Arrays.asList(10L, null)), printed::add));
        assertThat(render("""
                {{ t | length }} {{ t[0].id }} {{ t.rows[1]['keys'] }} {{ t.columns[0].values() }} {{ t.columns['ID'].name }} \
                {{ t[0].keys() }} {{ t[0].dict() }} {{ t | map(attribute='id') | list }} {{ t.limit(1).select(['keys']).rows[0][0] }} \
                {{ t.rename(['a']).column_names }} {{ t.order_by('id', reverse=true)[0][0] }} {{ not t.limit(0) }}{% do t.print_table() %}"""))
                .isEqualTo("2 2 None (2, 10) Id ('Id', 'keys') {'Id': 2, 'keys': 'a'} [2, 10] a ('a', 'keys') 10 True");
        assertThat(printed).containsExactly("| Id | keys |", "| -- | ---- |", "|  2 | a    |", "| 10 |      |");
    }

    private Object lookUp(String name) {
        return given.containsKey(name)
                ? given.get(name)
                : DbtLibrary.find(name, NOW).orElse(Undefined.named(name));
    }

    private String render(String template) {
        return interpreter.render(parse(template), this::lookUp).stream()
                .map(Written::text)
                .collect(joining());
    }

    private static JinjaFile parse(String template) {
        return JinjaFile.parse(source(template));
    }

    private static SourceText source(String text) {
        return new SourceText(Position.startOf("m.sql"), text);
    }
}
