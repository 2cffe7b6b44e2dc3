/** Findings about when the load comes: its rhythm, its bursts, its rises and falls, and the times in which keys are quiet. */
@NullMarked
package dev.keyheat.advice.internal.times;

import org.jspecify.annotations.NullMarked;
