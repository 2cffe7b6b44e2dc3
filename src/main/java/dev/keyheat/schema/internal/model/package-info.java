/** A table's row types, the fields of each type's key, and how each field is decoded. */
@NullMarked
package dev.keyheat.schema.internal.model;

import org.jspecify.annotations.NullMarked;
