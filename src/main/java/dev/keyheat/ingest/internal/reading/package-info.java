/** Chooses each file's format, and reads or previews a whole log. Start at {@code LogReader}. */
@NullMarked
package dev.keyheat.ingest.internal.reading;

import org.jspecify.annotations.NullMarked;
