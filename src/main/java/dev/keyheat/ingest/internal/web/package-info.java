/** The access logs of web servers and of S3. */
@NullMarked
package dev.keyheat.ingest.internal.web;

import org.jspecify.annotations.NullMarked;
