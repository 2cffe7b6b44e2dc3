/** Figures that follow from a replay, for the pictures and the lessons. */
@NullMarked
package dev.keyheat.cluster.internal;

import org.jspecify.annotations.NullMarked;
