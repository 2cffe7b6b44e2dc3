/**
 * Sorts any number of byte strings in bounded memory, with no knowledge of accesses. Start at {@link ExternalSorter}.
 */
@NullMarked
package dev.keyheat.index.internal.sort;

import org.jspecify.annotations.NullMarked;
