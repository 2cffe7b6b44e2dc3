/** The window. This package only starts it and lists its features; each feature is a package below. */
@NullMarked
package dev.keyheat.ui;

import org.jspecify.annotations.NullMarked;
