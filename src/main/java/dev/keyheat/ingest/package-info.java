/** Files to accesses. {@link dev.keyheat.ingest.LogFiles} reads a log in any format that it can tell by its content. */
@NullMarked
package dev.keyheat.ingest;

import org.jspecify.annotations.NullMarked;
