/** The value types that every other package shares: row keys, accesses, and the sink that accesses are fed to. */
@NullMarked
package dev.keyheat.access;

import org.jspecify.annotations.NullMarked;
