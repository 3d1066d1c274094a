package io.teradatamodels.atomic.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.sql.types.RelationName;
import org.junit.jupiter.api.Test;

/** Holds version 1 of the journal's JSON, which a renamed member would change without a word. */
class JournalTextTest {
    private static final String HEADING = """
            {"project":"shop","environment":"e","origin":"o","date":"2024-06-02","release":"g:a:1","databases":["d"]}""";
    private static final String CHANGES = """
            {"exchanges":[{"relation":@,"next":@,"previous":@,"before":"b","after":"a"}],\
            "refills":[{"relation":@,"next":@,"previous":@,"columns":["c"],"key":["c"],"before":"b","after":"a"}],\
            "redefinitions":[{"relation":@,"mode":"TERA","before":{"kind":"VIEW","sql":"b"},"after":{"kind":"MACRO","sql":"a"},"isNew":true}],\
            "grants":[{"relation":@,"before":{"SELECT":["ann"]},"after":{"SELECT":[]}}],\
            "entries":[{"relation":@,"project":"shop","before":{"relation":@,"project":"shop","node":"m","environment":"e","kind":"APPEND",\
            "managed":true,"fingerprint":"f","runId":"r","runDate":"2024-06-01","design":"d","indexes":[["c"]],"columns":["c"],"key":["c"],\
            "batches":"b"}}],"obsolete":[@]}""".replace("@", "{\"database\":\"d\",\"name\":\"T\"}");

    @Test
    void readsAndWritesEveryMember() {
        assertThat(JournalText.of(JournalText.heading(HEADING))).isEqualTo(HEADING);
        assertThat(JournalText.of(JournalText.changes(CHANGES))).isEqualTo(CHANGES);
        assertThat(JournalText.changes(CHANGES).relations()).containsExactly(RelationName.of("d", "t"));
    }
}
