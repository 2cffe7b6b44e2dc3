package dev.keyheat.ui;

import dev.keyheat.access.internal.Workers;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/**
 * Keeps both cores of a small machine for counting a large log. For the first minute of use, Java's optimising compiler
 * would spend one of them on JavaFX's layout and styling, which run nearly as fast without it. A jar cannot give its own
 * virtual machine flags, so this asks the running one.
 */
final class SpareCoreFeature implements Feature {
    /** With more, the compiler has a core to itself. */
    private static final int MOST_CORES = 2;

    /** A smaller log is counted within a frame on one core. */
    private static final int FEWEST_RECORDS = 1_000_000;

    private static final String DIRECTIVE =
            "[{match: [\"javafx/*.*\", \"com/sun/*.*\", \"dev/keyheat/ui/*.*\"], c2: {Exclude: true}}]";

    /** The directive lasts as long as the virtual machine. */
    private static final AtomicBoolean ASKED = new AtomicBoolean();

    @Override
    public void install(Shell shell) {
        if (Runtime.getRuntime().availableProcessors() > MOST_CORES) {
            return;
        }
        shell.workspace().log().subscribe(log -> {
            if (log.filter(open -> open.index().records() >= FEWEST_RECORDS).isPresent() && !ASKED.getAndSet(true)) {
                Workers.start(SpareCoreFeature::leaveTheWindowUnoptimised);
            }
        });
    }

    static void leaveTheWindowUnoptimised() {
        try {
            Path file = Files.createTempFile("keyheat-", ".json");
            try {
                Files.writeString(file, DIRECTIVE);
                // Without the quotes, a space would end the path.
                command("compilerDirectivesAdd", "\"" + file + "\"");
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JMException | JMRuntimeException notOffered) {
            // Only HotSpot takes directives. Without one the window is a little slower at first, and no less right.
        }
    }

    /** Runs one of the virtual machine's diagnostic commands, and returns what it prints. */
    static String command(String name, String... arguments) throws JMException {
        ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        return String.valueOf(ManagementFactory.getPlatformMBeanServer()
                .invoke(commands, name, new Object[] {arguments}, new String[] {String[].class.getName()}));
    }
}
