package dev.keyheat.bench;

import dev.keyheat.ui.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the list of classes that a launch loads ahead, from Java's own log of one launch. */
final class LaunchClassList {
    private static final Pattern INITIALISED = Pattern.compile("Initializing '(.+?)'");

    /** Other classes are made as Java runs, or come ready from its own archive. */
    private static final Pattern READ_FROM_A_FILE = Pattern.compile("(?m)^(\\S+) source: (file|jrt):");

    private LaunchClassList() {}

    static void write(Path settings, Path list) throws IOException, InterruptedException {
        String log = Timing.of(Programs.probe(
                        LaunchProbe.class, settings, "keyheat", List.of(), "-Xlog:class+load,class+init:stdout:none"))
                .output();
        Set<String> read = Set.copyOf(names(READ_FROM_A_FILE, log).toList());
        Files.write(
                list,
                names(INITIALISED, log)
                        // JavaFX is loading the earlier ones at the same time, and the two would wait for each other.
                        .dropWhile(name -> !name.equals(Shell.class.getName()))
                        .filter(name -> read.contains(name) && !name.startsWith(LaunchProbe.class.getPackageName()))
                        .toList());
    }

    private static Stream<String> names(Pattern line, String log) {
        return line.matcher(log).results().map(match -> match.group(1).replace('/', '.'));
    }
}
