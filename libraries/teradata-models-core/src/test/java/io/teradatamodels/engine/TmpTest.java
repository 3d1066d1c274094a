package io.teradatamodels.engine;

import org.junit.jupiter.api.io.TempDir;
class TmpTest {
 @TempDir Path root;
 @Test void many() throws Exception {
  try (TestProject project = new TestProject(root)) {
   for (int i = 0; i < 200; i++) project.model("m" + i, "#config({'materialized': 'table'}) SELECT 1 AS id");
   project.file("src/main/migrations/V1__p.sql", "-- note\nCREATE TABLE log_t (n INTEGER);\nREPLACE PROCEDURE p()\nBEGIN\n  INSERT INTO log_t VALUES (1);\n  INSERT INTO log_t VALUES (2);\nEND;\nCREATE VOLATILE TABLE v (n INTEGER) ON COMMIT PRESERVE ROWS;\nINSERT INTO v VALUES (9);\nINSERT INTO log_t SELECT n FROM v\n;INSERT INTO log_t VALUES (5); -- end\nCALL p();\nCOLLECT STATISTICS COLUMN (n) ON log_t;\n#if($db.exists(\"#ref('m1')\"))DELETE FROM nope;#end\n#if($db.exists($project.ref('m1')))DELETE FROM nope;#end");
   long a = System.nanoTime(); project.build(); long b = System.nanoTime();
   String rows = project.rows("log_t").toString();
   project.file("src/main/migrations/V2__p.sql", "ALTER TABLE log_t ADD x INTEGER; DELETE FROM log_t; CALL p(); DROP TABLE #ref('m2');");
   project.models().plan(Selection.ALL, Flags.NONE); long c = System.nanoTime();
   project.console.clear();
   project.models().prune(new PruneRequest(true, true, Set.of("*"))); long d = System.nanoTime();
   Files.writeString(Path.of("/tmp/w/s.doctor"), rows + (b-a)/1e9 + " " + (c-b)/1e9 + " " + (d-c)/1e9 + project.console.stream().filter(l -> !l.startsWith("Dropped")).toList() + "\n" + project.read("target/teradata/plan.md").substring(0,900)+ project.read("target/teradata/plan.sql").substring(0,2200));
  }
 }
}
