/** Replays a log under other row keys: an index and a key template give a new index. */
@NullMarked
package dev.keyheat.rekey;

import org.jspecify.annotations.NullMarked;
