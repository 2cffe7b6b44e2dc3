/** Finds a table's row types from a sample of its keys, and each field's kind from how its values behave. */
@NullMarked
package dev.keyheat.schema.internal.infer;

import org.jspecify.annotations.NullMarked;
