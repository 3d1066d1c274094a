package io.teradatamodels.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class DialectCasesTest {
    @TestFactory
    Stream<DynamicTest> localTargetAgreesWithEveryShippedCase() {
        return DialectCase.shipped().stream()
                .map(belief -> dynamicTest(belief.id(), () -> {
                    Properties properties = new Properties();
                    properties.setProperty("TMODE", belief.mode().name());
                    properties.setProperty("DATABASE", "cases");
                    try (Connection connection =
                            DriverManager.getConnection("jdbc:teradata-local:memory", properties)) {
                        assertThat(belief.check(connection)).as(belief.id()).isEmpty();
                    }
                }));
    }
}
