/** Reads what a user says of a table's keys: as text, or as Bigtable's row key schema. */
@NullMarked
package dev.keyheat.schema.internal.declared;

import org.jspecify.annotations.NullMarked;
