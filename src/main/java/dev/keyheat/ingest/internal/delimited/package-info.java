/** CSV and other delimited text: its separator, its header and its records. Start at {@code CsvFormat}. */
@NullMarked
package dev.keyheat.ingest.internal.delimited;

import org.jspecify.annotations.NullMarked;
