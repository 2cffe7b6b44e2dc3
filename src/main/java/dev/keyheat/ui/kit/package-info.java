/** Parts that every feature builds with: background jobs, dialogs, themes and painted panes. */
@NullMarked
package dev.keyheat.ui.kit;

import org.jspecify.annotations.NullMarked;
