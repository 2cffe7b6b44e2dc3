/** Finds where a key's fields lie: at delimiters, around times, and at fixed places in text or binary keys. */
@NullMarked
package dev.keyheat.schema.internal.layout;

import org.jspecify.annotations.NullMarked;
