package io.teradatamodels.template;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
    @TempDir
    Path root;

    private TestProject project(String template) {
        TestProject project = new TestProject(root)
                .model("orders", "SELECT 1 AS id")
                .model("m", template)
                .file(
                        "project.yml",
                        "vars: {region: north, off: 'false', sizes: [1, 2]}\nmodels: {+offline_check: false}");
        project.environment.putAll(Map.of("STAGE", "test", "DBT_ENV_SECRET_KEY", "hidden-value"));
        project.runDate = Optional.of(LocalDate.of(2024, 2, 29));
        return project;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT x (FORMAT '###,##9') FROM t", "SELECT '#*', 1, '*#' FROM t",
                        "SELECT '$ZZ9.99', '$$$9', '$.a', '$..b[0]' FROM t",
                        "SELECT $path.$b, $TD_TIMECODE_RANGE, a$b, col#1, t#x FROM t",
                "SELECT 1 /* #ref('nothing') $typo #if( */ FROM t", "SELECT 1 -- it's #end $typo\nFROM t",
                        "SELECT \"a#b\", \"#\", \"a$\" FROM t", "SELECT 'a\\b', '\\d+$', '^#[0-9]' FROM t",
                "SELECT '--', '/*' FROM t", "SELECT 'US$', '$ 5', '$5', '#1 seller', 'item #a' FROM t",
                        "SELECT PARTITION#L1 FROM t"
            })
    void leavesSqlAlone(String sql) {
        String text = sql.replace(".$b", ".\\$b");
        assertThat(project(text).compiled("m")).isEqualTo(sql.replace('\n', ' '));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        `#ref('orders') #ref('shop', 'ORDERS') $project.ref('orders') $this` => "shop"."orders" "shop"."orders" "shop"."orders" "shop"."m"
        '#var('region')' #var('absent', 7) $vars.region $env.STAGE => 'north' 7 north test
        $target.name $target.schema $target.type '$run.date' $incremental => local shop local '2024-02-29' false
        `#config({'tags': ['a']})$config.tags[0]` => a
        `#foreach($n in $vars.sizes)c${n}_x#if($foreach.hasNext),#end#end` => c1_x,c2_x
        `#if($vars.off)wrong#{else}right#end` => right
        \\$this \\#ref('x') '\\$typo' => $this #ref('x') '$typo'
        a ## gone => a
        a #* gone *# b => a b
        `#macro(twice $x)#set($y = $x * 2)#return($y)#end#set($y = 1)#set($z = $macros.twice(4) + 1)$y $z #twice(2)` => 1 9 4
        """)
    void renders(String template, String sql) {
        assertThat(project("SELECT " + template).compiled("m")).isEqualTo("SELECT " + sql);
    }

    @Test
    void keepsADirectiveOnItsOwnLineApartFromTheNextWord() {
        assertThat(project("SELECT * FROM\n#ref('orders')\nWHERE 1 = 1").compiled("m"))
                .isEqualTo("SELECT * FROM \"shop\".\"orders\" WHERE 1 = 1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        SELECT * FROM #ref('ordrs') => 2:15: There is no model, seed, load or snapshot 'ordrs'. => Did you mean 'orders'?
        SELECT * FROM #ref(orders) => 2:15: A ref takes a name in quotes. => #ref('model')
        SELECT * FROM #source('crm', 'people') => 2:15: There is no source 'crm.people'. => under 'sources'
        SELECT * FROM #reff('orders') => 2:15: There is no macro or directive #reff. => Did you mean 'ref'?
        SELECT $thsi => 2:8: There is no variable $thsi. => Did you mean 'this'?
        SELECT 1 #if($incrmental)x#end => 2:14: There is no variable $incrmental. => Did you mean 'incremental'?
        SELECT 1 #if(!$incrmental && true)x#end => 2:15: There is no variable $incrmental. => Did you mean 'incremental'?
        SELECT #var('regoin') => 2:8: The var 'regoin' has no value. => Did you mean 'region'?
        SELECT $vars.regoin => 2:8: => regoin
        SELECT $env.DBT_ENV_SECRET_KEY => 2:8: => DBT_ENV_SECRET_KEY
        SELECT 1 #if(true) => 2: => Close each #if
        SELECT 1 #end => 2:10: => Each #end closes
        SELECT #fail('No region.') => 2:8: No region. => No
        SELECT #config({'materialised': 'table'}) 1 => 2:8: Unknown config key 'materialised'. => Did you mean 'materialized'?
        SELECT #config({'materialized': 'tabel'}) 1 => 2:8: 'tabel' is not a choice here. => Did you mean 'table'?
        SELECT #dateadd('fortnight', 1, 'd') => 2:8: There is no date part 'fortnight'. => Use year
        SELECT #include('pom.xml') => 2:8: #include is not available. => cannot read files
        SELECT $this.getClass().forName('java.io.File') => 2: => forName
        SELECT #macro(again)#again()#end #again() => 2: => deep
        SELECT #config({'offline_check': true}) * FROM {{ ref('orders') }} => 2:48: => #ref(
        SELECT #config({'materialized': 'incremental', 'pre_hook': "#if($incremental)x#end"}) 1 => 2:8: This config depends on $incremental => single quotes
        SELECT #config({'pre_hook': "#if($run.fullRefresh)x#end"}) 1 => 2:8: This config depends on $run.fullRefresh => single quotes
        """)
    void explains(String template, String problem, String hint) {
        assertThat(project("-- first line\n" + template).errors())
                .singleElement()
                .asString()
                .startsWith("src/main/models/m.sql:" + problem)
                .contains(hint)
                .doesNotContain("org.apache", "hidden-value");
    }

    @Test
    void countsARefInABranchThatIsNotTaken() {
        Compilation compilation = project("SELECT 1 AS x #if(false)#ref('orders') #ref('nothing')#end")
                .models()
                .compilation();
        assertThat(compilation.nodes().values()).extracting(CompiledNode::name).containsExactly("orders", "m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$incremental", "$run.fullRefresh", "$incremental && $run.fullRefresh"})
    void findsAComputedRefInEveryKindOfRun(String condition) {
        Compilation compilation = project("#config({'materialized': 'incremental'}) #set($name = 'orders')"
                        + " SELECT 1 AS id #if(" + condition + ") FROM #ref($name) #end")
                .models()
                .compilation();
        assertThat(compilation.nodes().values()).extracting(CompiledNode::name).containsExactly("orders", "m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$incremental", "!$incremental", "$run.fullRefresh"})
    void findsAHooksComputedRefInEveryKindOfRun(String condition) {
        Compilation compilation = project(
                        "#config({'materialized': 'incremental', 'pre_hook': '#set($name = \"orders\")" + " #if("
                                + condition + ") SELECT id FROM #ref($name) #end'}) SELECT 1 AS id")
                .models()
                .compilation();
        assertThat(compilation.nodes().values()).extracting(CompiledNode::name).containsExactly("orders", "m");
    }

    @Test
    void asksTheTargetOnlyInAFullRefresh() throws SQLException {
        try (TestProject project = project("#config({'materialized': 'incremental'}) SELECT"
                + " #if($run.fullRefresh) $db.query('SELECT 1 AS a').get(0).a #else 2 #end AS a")) {
            assertThat(project.build().rows("SELECT a FROM m")).containsExactly("2");
            assertThat(project.build(true).rows("SELECT a FROM m")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#config({'materialized': 'incremental'}) #if($run.fullRefresh) #fail('Keep the history') #end",
                "#config({'materialized': 'incremental', 'pre_hook': '#if($run.fullRefresh) #fail(\"Keep the history\") #end'})"
            })
    void failsOnlyTheRunThatAGuardRefuses(String guard) throws SQLException {
        try (TestProject project = project(guard + " SELECT 1 AS a")) {
            project.build().runDate = project.runDate.map(date -> date.plusDays(1));
            project.build().attempt("m", true);
            assertThat(project.output()).contains("Keep the history");
            assertThat(project.rows("SELECT a FROM m")).containsExactly("1", "1");
        }
    }

    @Test
    void printsALogLineOnce() {
        TestProject project = project("#log('Region', $vars.region) SELECT 1");
        project.compiled("m");
        assertThat(project.console).containsOnlyOnce("Region north");
    }
}
