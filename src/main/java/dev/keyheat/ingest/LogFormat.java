package dev.keyheat.ingest;

import java.util.List;
import java.util.Optional;

/** One kind of log. To add another, implement this and list it in {@link Formats}. */
interface LogFormat {
    /** What {@code --format} calls it. */
    String name();

    /** Whether a file that starts like this, and is not blank, is of this format. */
    boolean recognises(Head head);

    /**
     * Works out how to read a file.
     *
     * @param earlierHeader the header of the log's previous file, or empty
     * @throws AmbiguousLogException if the user must choose
     */
    Layout layout(Head head, ReadOptions options, List<String> earlierHeader);

    /** Whether an option makes any difference to it. */
    default boolean takes(ReadOption option) {
        return option.suitsAnyFormat();
    }

    /** The options, with whatever this format knows about its columns filled in. */
    default ReadOptions withDefaults(Head head, ReadOptions options) {
        return options;
    }

    /** The first records, if this is a format whose columns the user can choose among. */
    default Optional<FirstRecords> firstRecords(Head head, ReadOptions options) {
        return Optional.empty();
    }
}
