/** The command line: one class a command, each thin over the core. */
@NullMarked
package dev.keyheat.cli;

import org.jspecify.annotations.NullMarked;
