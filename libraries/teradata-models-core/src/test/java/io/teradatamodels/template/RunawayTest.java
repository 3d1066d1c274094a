package io.teradatamodels.template;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunawayTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        `#macro(r $n)#return($macros.r($n))#end $macros.r(1)` => too deeply
        `#macro(a)#b()#end#macro(b)#set($x = "$macros.a()")#end #a()` => too deeply
        `#macro(r $n)#if($n > 0)#set($m = $n - 1)#r($m)#r($m)#end#end #r(60)` => steps
        `#macro(r $t)#r("$t.")#end #r($big)` => may hold
        `#macro(r)$big#r()#end #r()` => may hold
        `#foreach($i in [1..40])#set($s = "$s$s")#end` => a text of more
        `#foreach($i in [1..40])#set($s = $s + $s)#end` => a text of more
        `#foreach($i in [1..40])#set($s = $s.concat($s))#end` => a text of more
        `#foreach($i in [1..40])#capture($s)$s$s#end#end` => a text of more
        `#define($d)#foreach($i in [1..9999])$big#end#end $d.toString().length()` => a text of more
        `$s.repeat(2000000000)` => a text of more
        `$big.replace('x', $big)` => a text of more
        `$big.replaceAll('.', $big)` => a text of more
        `$s.format('%2000000000s', 1)` => a text of more
        `$util.join([1..99999], $big)` => a text of more
        `$jinja.replace($big, 'x', $big)` => a text of more
        `#set($l = [1])#foreach($i in [1..40])#do($l.addAll($l))#end` => may hold
        `#set($l = [1])#foreach($i in [1..40])#set($l = [$l, $l])#end` => may hold
        `#set($l = [])#foreach($i in [1..9999])#do($l.add("$big$i"))#end` => may hold
        `#set($m = {})#foreach($i in [1..9999])#set($m[$i] = "$big$i")#end` => may hold
        `#set($l = [])#do($l.add([$l]))$l` => nest more than
        `#set($n = 3)#foreach($i in [1..40])#set($n = $n * $n)#end` => digits
        `$util.join([1..2000000000], ',')` => may hold
        `#foreach($i in [1..2000000000])$i,#end` => may hold
        `#foreach($i in [1..2000000000])#log($i)#end` => may hold
        `#foreach($i in [1..99999])#foreach($j in [1..99999])#end#end` => steps
        `#foreach($i in [1..2000000000])#do($big.toUpperCase())#end` => steps
        `#set($l = [1])#foreach($x in $l)#do($l.add(1))#end` => A loop changes
        `$s.repeat(40).matches('(.*x){30}y')` => regular expression
        `#define($d)$d$d#end $d` => uses itself
        `#evaluate('#evaluate($s)')` => not available
        """)
    void inATemplate(String template, String problem) {
        TestProject project =
                new TestProject(root).model("m", "#set($s = 'x')#set($big = $s.repeat(1000000))\nSELECT " + template);
        assertThat(project.errors())
                .singleElement()
                .asString()
                .startsWith("src/main/models/m.sql:")
                .contains(problem);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        'x' * 2000000000 => more than
        ('x' * 999999) | replace('x', 'x' * 999999) => a text of more
        ([1] * 999999) | join('x' * 999999) => a text of more
        [[1] * 999999] * 999999 => a text of more than
        ([1] * 999999) | map('center', 999999) | list => may hold
        ([1] * 999999) | select('in', [2] * 999999) => steps
        (((9 ** 100) ** 100) ** 100) ** 100 => digits
        """)
    void inYaml(String expression, String problem) {
        assertThat(new TestProject(root)
                        .file("project.yml", "vars:\n  a: \"{{ " + expression + " }}\"")
                        .errors())
                .singleElement()
                .asString()
                .startsWith("project.yml:2:")
                .contains(problem);
    }

    @Test
    void leavesRoomForALargeModel() {
        TestProject project = new TestProject(root).model("m", """
                #config({'offline_check': false})
                #macro(down $n)#if($n == 0)#return(0)#end#return($macros.down($jinja.minus($n, 1)))#end
                #set($all = '')#set($names = [])
                #foreach($i in [1..2000])
                #if(!$names.contains("column_$i"))#do($names.add("column_$i"))#end
                #set($all = "$all, COALESCE(column_$i, 0) AS column_$i")
                #end
                #foreach($i in [1..2000000000])#if($i == 9)#break#end#end
                SELECT $macros.down(150) $all
                """);
        assertThat(project.compiled("m")).endsWith("AS column_2000");
    }
}
