/**
 * The one grammar for times and the one for lengths of time. {@code TimeSpelling} reads any spelling, {@code
 * TimeScanner} reads those that keys hold without allocating, and {@code LengthSpelling} reads lengths.
 */
@NullMarked
package dev.keyheat.access.internal.time;

import org.jspecify.annotations.NullMarked;
