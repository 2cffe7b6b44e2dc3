/**
 * One detector for each kind of finding, named after it. {@link dev.keyheat.advice.internal.detectors.Detectors} lists
 * them.
 */
@NullMarked
package dev.keyheat.advice.internal.detectors;

import org.jspecify.annotations.NullMarked;
