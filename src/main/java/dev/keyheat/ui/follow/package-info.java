/** Keeps the open log up to date while its file grows. */
@NullMarked
package dev.keyheat.ui.follow;

import org.jspecify.annotations.NullMarked;
