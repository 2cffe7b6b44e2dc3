/**
 * Works out how a column writes its times, and reads them quickly. The spellings are those of {@code
 * access.internal.time}.
 */
@NullMarked
package dev.keyheat.ingest.internal.time;

import org.jspecify.annotations.NullMarked;
