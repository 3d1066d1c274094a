package io.teradatamodels.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class CompilerDirectivesTest {
    @Test
    void theyHoldOnFewProcessorsAndOnlyWhileAGoalRuns() throws JMException {
        String before = directives();
        try (CompilerDirectives many = new CompilerDirectives(8)) {
            assertThat(many.areInForce()).isFalse();
            assertThat(directives()).isEqualTo(before);
        }
        try (CompilerDirectives few = new CompilerDirectives(2)) {
            assertThat(few.areInForce()).isTrue();
            assertThat(directives()).contains("Exclude:true", "io/teradatamodels/load");
        }
        assertThat(directives()).isEqualTo(before);
    }

    private static String directives() throws JMException {
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "compilerDirectivesPrint",
                        new Object[0],
                        new String[0]);
    }
}
