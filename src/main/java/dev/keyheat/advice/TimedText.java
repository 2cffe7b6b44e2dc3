package dev.keyheat.advice;

import dev.keyheat.access.RowKey;

/** A key or a part of one, and a time at which the log has it. */
record TimedText(RowKey text, long time) {}
