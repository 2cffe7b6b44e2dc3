/** Replays a log under a template, and works out what that gains and what it costs readers and writers. */
@NullMarked
package dev.keyheat.advice.internal.trial;

import org.jspecify.annotations.NullMarked;
