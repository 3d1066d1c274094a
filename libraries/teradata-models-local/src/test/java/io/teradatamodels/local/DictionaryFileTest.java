package io.teradatamodels.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file's dictionary is read as it is needed, and answers as the one that wrote it did. */
class DictionaryFileTest {
    private static final List<String> QUESTIONS = List.of(
            "SELECT TableName, TableKind FROM DBC.TablesV ORDER BY 1",
            "SELECT TableName, CommentString FROM DBC.TablesV WHERE CommentString IS NOT NULL ORDER BY 1",
            "SELECT TableName, ColumnName, CommentString FROM DBC.ColumnsV WHERE CommentString IS NOT NULL ORDER BY 1",
            "SELECT TableName, ColumnName FROM DBC.StatsV ORDER BY 1",
            "SELECT ChildTable, ParentTable FROM DBC.All_RI_ChildrenV",
            "SELECT TriggerName FROM DBC.TriggersV",
            "SELECT TableName, IndexType FROM DBC.IndicesV WHERE IndexType = 'P' ORDER BY 1",
            "SELECT TableName FROM DBC.TablesV WHERE SUBSTR(TableName, 1, 2) = 'ri' (NOT CASESPECIFIC) ORDER BY 1");

    @TempDir
    Path folder;

    @Test
    void aFileAnswersAlikeWhenItIsOpenedAgain() throws SQLException {
        List<String> answers = new ArrayList<>();
        try (SqlScript database = open()) {
            database.check("""
                    CREATE TABLE riders (id INTEGER NOT NULL) UNIQUE PRIMARY INDEX (id)
                    CREATE TABLE Rides (id INTEGER, rider INTEGER REFERENCES riders (id))
                    CREATE MULTISET TABLE "Größen" (id INTEGER) NO PRIMARY INDEX
                    CREATE TABLE counted (id INTEGER)
                    CREATE TABLE gone (id INTEGER)
                    CREATE VIEW shown AS SELECT id FROM riders
                    CREATE TRIGGER noting AFTER INSERT ON riders FOR EACH ROW (INSERT INTO counted VALUES (1);)
                    COMMENT ON VIEW shown IS 'a view'
                    COMMENT ON COLUMN "Größen".id IS 'a key'
                    COLLECT STATISTICS COLUMN (id) ON counted
                    DROP TABLE gone
                    """);
            for (String question : QUESTIONS) {
                answers.add(database.run(question));
            }
        }
        assertThat(answers).allSatisfy(answer -> assertThat(answer).isNotBlank().doesNotStartWith("error"));

        for (int i = 0; i < QUESTIONS.size(); i++) {
            try (SqlScript database = open()) {
                assertThat(database.run(QUESTIONS.get(i))).as(QUESTIONS.get(i)).isEqualTo(answers.get(i));
            }
        }
    }

    @Test
    void aDefinitionIsReadOnlyWhenItIsNeeded() throws SQLException {
        try (SqlScript database = open()) {
            database.check("""
                    CREATE TABLE riders (id INTEGER)
                    CREATE TABLE spoilt (price DECIMAL(9,2))
                    """);
        }
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("local.duckdb"));
                java.sql.Statement statement = duckdb.createStatement()) {
            statement.execute("UPDATE dictionary SET object = replace(object, 'DECIMAL(9,2)', 'DECIMAL((')");
        }

        try (SqlScript database = open()) {
            database.check("""
                    SELECT COUNT(*) FROM riders ==> 0
                    SELECT TableKind FROM DBC.TablesV WHERE TableName = 'spoilt' ==> T
                    SELECT COUNT(*) FROM DBC.ColumnsV WHERE CommentString IS NOT NULL ==> 0
                    SELECT COUNT(*) FROM DBC.IndicesV WHERE IndexType = 'N' ==> 0
                    SELECT COUNT(*) FROM DBC.StatsV ==> 0
                    """);
            assertThatThrownBy(() -> database.run("SELECT * FROM spoilt")).hasStackTraceContaining("never closed");
        }
    }

    private SqlScript open() throws SQLException {
        return new SqlScript(folder.resolve("local.duckdb").toString(), TransactionMode.TERA);
    }
}
