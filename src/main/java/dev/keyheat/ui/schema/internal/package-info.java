/** The page on which a user sees the row types of the open log, and names or corrects their fields. */
@NullMarked
package dev.keyheat.ui.schema.internal;

import org.jspecify.annotations.NullMarked;
