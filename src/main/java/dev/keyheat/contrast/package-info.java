/** What sets one part of a log apart from the rest. */
@NullMarked
package dev.keyheat.contrast;

import org.jspecify.annotations.NullMarked;
