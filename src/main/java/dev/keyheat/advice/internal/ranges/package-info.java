/** The findings that start from a shape in the picture: a range that is busy or large. */
@NullMarked
package dev.keyheat.advice.internal.ranges;

import org.jspecify.annotations.NullMarked;
