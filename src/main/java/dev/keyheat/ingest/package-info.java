/**
 * Files to accesses. {@link dev.keyheat.ingest.LogFiles} reads a log in any format that it can tell by its content.
 *
 * <p>{@code Reading} takes each input through these steps: {@code OpenInput} unpacks and decodes it; {@code Formats}
 * picks a {@code LogFormat} by its {@code Head}; that gives a {@code Layout}, for CSV and JSON by way of a {@code
 * ColumnPlan}; and {@code Workers} hand its {@code Chunks} to readers, which put accesses into an {@code Outlet}.
 */
@NullMarked
package dev.keyheat.ingest;

import org.jspecify.annotations.NullMarked;
