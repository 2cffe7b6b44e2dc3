/** Finds the fields of some keys, and each one's kind from how its values behave. */
@NullMarked
package dev.keyheat.schema.internal.infer;

import org.jspecify.annotations.NullMarked;
