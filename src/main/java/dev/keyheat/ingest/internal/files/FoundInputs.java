package dev.keyheat.ingest.internal.files;

import java.util.List;

/** The inputs of a log in the order to read them, and warnings about any that were left out. */
public record FoundInputs(List<LogInput> all, List<String> warnings) {}
