/** All that the detectors may draw on, gathered once for each log. */
@NullMarked
package dev.keyheat.advice.internal.evidence;

import org.jspecify.annotations.NullMarked;
