/** What a log format implements, and what it is given to read with. Start at {@code LogFormat}. */
@NullMarked
package dev.keyheat.ingest.internal.format;

import org.jspecify.annotations.NullMarked;
