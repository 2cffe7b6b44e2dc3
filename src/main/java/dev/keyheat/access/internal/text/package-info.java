/** Bytes as text and back: UTF-8, and the escapes for all that is not printable. */
@NullMarked
package dev.keyheat.access.internal.text;

import org.jspecify.annotations.NullMarked;
