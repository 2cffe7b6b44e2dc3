/**
 * From paths to chunks of UTF-8 text: finding a log's files, unpacking, decoding and cutting them. Start at {@code
 * OpenInput}.
 */
@NullMarked
package dev.keyheat.ingest.internal.files;

import org.jspecify.annotations.NullMarked;
