/** The view models that features share: the open log, where the user is in it, and how it is drawn. */
@NullMarked
package dev.keyheat.ui.state;

import org.jspecify.annotations.NullMarked;
