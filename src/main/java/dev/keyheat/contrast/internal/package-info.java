/** Counts and samples the accesses of some regions, and compares their columns with those of the rest of the log. */
@NullMarked
package dev.keyheat.contrast.internal;

import org.jspecify.annotations.NullMarked;
