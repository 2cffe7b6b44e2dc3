/** The bytes of CSV and JSON: cells, columns and escapes. */
@NullMarked
package dev.keyheat.export.internal.text;

import org.jspecify.annotations.NullMarked;
