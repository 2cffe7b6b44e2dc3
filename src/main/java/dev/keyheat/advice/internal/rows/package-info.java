/** What is said of hot rows: which belong together, and when they are hot. */
@NullMarked
package dev.keyheat.advice.internal.rows;

import org.jspecify.annotations.NullMarked;
