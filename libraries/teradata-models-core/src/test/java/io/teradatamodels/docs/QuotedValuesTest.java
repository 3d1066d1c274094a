package io.teradatamodels.docs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuotedValuesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Error 3807: Object 'sales.顧客' does not exist.",
                "Error 3810: Column/Parameter 'sales.t.x' does not exist.",
                "Error 3853: 'orders' is not a table.",
                "Cannot log on to 'prod': the server's name is unknown.",
                "Table 'a' already exists.\nDatabase 'b' does not exist."
            })
    void keepsNames(String message) {
        assertThat(QuotedValues.hide(message)).isEqualTo(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
        'Smith' is not a date.;                                  '…' is not a date.
        Column 'name' cannot hold 'O'Neill'.;                    Column 'name' cannot hold '…'.
        It cannot hold 'x' Object 'secret' y'.;                  It cannot hold '…'.
        It cannot hold 'a value that was cut sho;                It cannot hold '…'
        This file has a column 'Smith', and the other has none.; This file has a column '…', and the other has none.
        This file has no column 'id'. Its header has [1, Smith].; This file has no column 'id'. Its header has …
        """)
    void hidesValues(String message, String shown) {
        assertThat(QuotedValues.hide(message)).isEqualTo(shown);
    }
}
