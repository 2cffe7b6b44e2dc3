/** The benchmark behind docs/performance.md. It runs the built jar in processes of its own, beside DuckDB. */
@NullMarked
package dev.keyheat.bench;

import org.jspecify.annotations.NullMarked;
