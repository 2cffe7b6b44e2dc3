/** Small files that several packages read (JSON documents, the version), and the wording of a file's errors. */
@NullMarked
package dev.keyheat.access.internal.files;

import org.jspecify.annotations.NullMarked;
