/** Bytes in the heap while a shared budget lasts, and in a temporary file after that. Start at {@link Storage}. */
@NullMarked
package dev.keyheat.index.internal.storage;

import org.jspecify.annotations.NullMarked;
