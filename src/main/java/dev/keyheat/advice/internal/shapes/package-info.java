/**
 * Finds what a person sees in the heatmap: lines, blocks, stripes and diagonals, in operations, bytes, latency and
 * failures. It says where each lies and nothing of why. Start at {@code Shapes}.
 */
@NullMarked
package dev.keyheat.advice.internal.shapes;

import org.jspecify.annotations.NullMarked;
