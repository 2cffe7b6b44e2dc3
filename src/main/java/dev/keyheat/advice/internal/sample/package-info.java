/** Records drawn at random from one row type, what they show of the log's columns, and an example key taken apart. */
@NullMarked
package dev.keyheat.advice.internal.sample;

import org.jspecify.annotations.NullMarked;
