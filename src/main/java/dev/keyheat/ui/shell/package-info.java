/** The frame that features plug into: menus, slots, side panes and pages. */
@NullMarked
package dev.keyheat.ui.shell;

import org.jspecify.annotations.NullMarked;
