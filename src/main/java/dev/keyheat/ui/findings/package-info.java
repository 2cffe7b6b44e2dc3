/** The verdict above the heatmap, and the pane of findings and fixes that its numbered marks lead to. */
@NullMarked
package dev.keyheat.ui.findings;

import org.jspecify.annotations.NullMarked;
