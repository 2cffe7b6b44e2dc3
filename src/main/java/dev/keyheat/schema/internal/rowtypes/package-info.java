/** Finds a table's row types from a sample of its keys. */
@NullMarked
package dev.keyheat.schema.internal.rowtypes;

import org.jspecify.annotations.NullMarked;
