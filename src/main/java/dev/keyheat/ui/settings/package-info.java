/** What is remembered between runs. */
@NullMarked
package dev.keyheat.ui.settings;

import org.jspecify.annotations.NullMarked;
