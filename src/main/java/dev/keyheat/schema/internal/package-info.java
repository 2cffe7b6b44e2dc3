/**
 * What a table's keys are made of. {@link dev.keyheat.schema.internal.Schemas} gives the one schema of a log that the
 * advisor, the key axis, templates and the designer all read.
 */
@NullMarked
package dev.keyheat.schema.internal;

import org.jspecify.annotations.NullMarked;
