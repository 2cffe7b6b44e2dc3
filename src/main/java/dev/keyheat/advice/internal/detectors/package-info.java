/**
 * One detector for each kind of finding, named after it. {@code Detectors} lists
 * them.
 */
@NullMarked
package dev.keyheat.advice.internal.detectors;

import org.jspecify.annotations.NullMarked;
