/** The open log beside the same log under another key, on one colour scale and one time axis. */
@NullMarked
package dev.keyheat.ui.compare;

import org.jspecify.annotations.NullMarked;
