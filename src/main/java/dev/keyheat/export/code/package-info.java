/** Writes a key template as source code that builds the same bytes as a replay does. */
@NullMarked
package dev.keyheat.export.code;

import org.jspecify.annotations.NullMarked;
