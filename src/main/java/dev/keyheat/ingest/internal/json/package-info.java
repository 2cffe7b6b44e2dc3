/** JSON and JSON Lines, flat or nested. Start at {@code JsonFormat}. */
@NullMarked
package dev.keyheat.ingest.internal.json;

import org.jspecify.annotations.NullMarked;
