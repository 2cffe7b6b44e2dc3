package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import javax.management.JMException;
import org.junit.jupiter.api.Test;

class SpareCoreFeatureTest {
    @Test
    void theVirtualMachineTakesTheDirective() throws JMException {
        assertThat(SpareCoreFeature.command("compilerDirectivesPrint")).doesNotContain("javafx/");

        SpareCoreFeature.leaveTheWindowUnoptimised();
        try {
            assertThat(SpareCoreFeature.command("compilerDirectivesPrint")).contains("javafx/", "Exclude:true");
        } finally {
            SpareCoreFeature.command("compilerDirectivesRemove");
        }
    }
}
