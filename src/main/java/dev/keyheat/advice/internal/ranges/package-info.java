/** The findings that start from a shape in the picture: a range that is busy, large, slow or failing. */
@NullMarked
package dev.keyheat.advice.internal.ranges;

import org.jspecify.annotations.NullMarked;
