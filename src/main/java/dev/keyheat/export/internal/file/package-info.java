/** The temporary file through which an output is written whole or not at all. */
@NullMarked
package dev.keyheat.export.internal.file;

import org.jspecify.annotations.NullMarked;
