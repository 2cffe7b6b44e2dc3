package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.SkippedLines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Where one worker's reader puts what it finds: accesses, bad lines and notes. It lasts from file to file. */
final class Outlet {
    /** How many skipped lines are kept to be shown. All are counted. */
    static final int SKIPS_KEPT = 1_000;

    private static final int EXCERPT_LENGTH = 300;

    private static final Note NO_OPERATION = new Note("Counted %s with no operation among the reads.", "record");

    /** A skipped line, and the place of its file in the log. */
    record Skip(int fileNumber, SkippedLines.Line line) {}

    private final AccessSink sink;
    private final Access access = new Access();
    private final List<Skip> skips = new ArrayList<>();
    private final Map<Note, long[]> notes = new HashMap<>();
    private long accepted;
    private long skipped;
    private long withoutOperation;
    private String file = "";
    private int fileNumber;
    private byte[] chunk = new byte[0];
    // Lines are counted only as far as a bad one needs.
    private int countedTo;
    private long lineThere;

    Outlet(AccessSink sink) {
        this.sink = sink;
    }

    void enterFile(String name, int number) {
        file = name;
        fileNumber = number;
    }

    void enterChunk(Chunk next) {
        chunk = next.bytes();
        countedTo = 0;
        lineThere = next.firstLine();
        access.part(((long) fileNumber << Integer.SIZE) + next.number());
    }

    /** The access to fill in and then {@link #accept}. */
    Access start(long time, Operation operation) {
        return access.start(time, operation);
    }

    void accept(Access filled) {
        checkKeyLength(filled.keyLength());
        accepted++;
        sink.accept(filled);
    }

    static void checkKeyLength(int length) {
        if (length > Limits.KEY_BYTES) {
            throw new BadLine("the key is " + Figures.whole(length) + " bytes long, over the limit of "
                    + Figures.whole(Limits.KEY_BYTES));
        }
    }

    /** Also the clock of a log without times, which one worker reads in order. */
    long accepted() {
        return accepted;
    }

    /** Skips a range of the current chunk. */
    void skip(int from, int to, BadLine bad) {
        if (skips.size() < SKIPS_KEPT) {
            skip(describe(from, to, bad.reason()));
        } else {
            skipped++;
        }
    }

    void skip(SkippedLines.Line line) {
        skipped++;
        if (skips.size() < SKIPS_KEPT) {
            skips.add(new Skip(fileNumber, line));
        }
    }

    /** Describes a range of the current chunk, which starts no earlier than the last one described. */
    SkippedLines.Line describe(int from, int to, String cause) {
        lineThere += ByteScan.countLines(chunk, countedTo, from);
        countedTo = from;
        int end = ByteScan.lineEnd(chunk, from, to);
        return new SkippedLines.Line(file, lineThere, cause, BadLine.excerpt(chunk, from, end, EXCERPT_LENGTH));
    }

    void note(Note note) {
        notes.computeIfAbsent(note, key -> new long[1])[0]++;
    }

    /** Says that the next access is a read only because the log does not tell. */
    void noteNoOperation() {
        withoutOperation++;
    }

    long skipped() {
        return skipped;
    }

    static SkippedLines skippedLines(List<Outlet> outlets) {
        return new SkippedLines(
                outlets.stream().mapToLong(Outlet::skipped).sum(),
                outlets.stream()
                        .flatMap(outlet -> outlet.skips.stream())
                        .sorted(Comparator.comparingInt(Skip::fileNumber)
                                .thenComparingLong(skip -> skip.line().number()))
                        .limit(SKIPS_KEPT)
                        .map(Skip::line)
                        .toList());
    }

    static boolean anyOperationNamed(List<Outlet> outlets) {
        return outlets.stream().anyMatch(outlet -> outlet.accepted > outlet.withoutOperation);
    }

    static List<String> warnings(List<Outlet> outlets) {
        Map<Note, Long> counts = new TreeMap<>(Comparator.comparing(Note::sentence));
        outlets.forEach(outlet -> outlet.notes.forEach((note, count) -> counts.merge(note, count[0], Long::sum)));
        List<String> warnings = new ArrayList<>();
        long unknown =
                outlets.stream().mapToLong(outlet -> outlet.withoutOperation).sum();
        if (unknown > 0) {

            warnings.add(anyOperationNamed(outlets) ? NO_OPERATION.text(unknown) : LogInfo.NO_OPERATIONS);
        }
        counts.forEach((note, count) -> warnings.add(note.text(count)));
        return warnings;
    }
}
