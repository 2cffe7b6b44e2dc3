/** The key designer: a template is typed or put together, and replayed on the open log as it changes. */
@NullMarked
package dev.keyheat.ui.designer;

import org.jspecify.annotations.NullMarked;
