/** What the reader and the writer of Keyheat's own CSV must agree on. */
@NullMarked
package dev.keyheat.access.internal.csv;

import org.jspecify.annotations.NullMarked;
