package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.Figures;
import dev.keyheat.ingest.internal.files.SeekableFile;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/** One column's pages in a row group, read and unpacked one at a time into buffers that are used again. */
final class Pages {
    /** Writers aim at 1 MB, and DuckDB at up to 100 MB. */
    private static final int MOST_BYTES = 256_000_000;

    /** A header may quote its page's least and greatest values. Arrow has the same limit. */
    private static final int MOST_HEADER_BYTES = 1 << 24;

    private final SeekableFile file;

    private final Codecs codecs;
    private final Allowance allowance;
    private PageRun run = new PageRun(0, 0, 0, CompressionCodec.UNCOMPRESSED);
    private long position;
    private byte[] stored = new byte[0];
    private byte[] unpacked = new byte[0];
    private PageHeader header = new PageHeader();

    Pages(SeekableFile file, Codecs codecs, Allowance allowance) {
        this.file = file;

        this.codecs = codecs;
        this.allowance = allowance;
    }

    void moveTo(PageRun next) {
        run = next;
        position = next.start();
    }

    PageHeader header() {
        return header;
    }

    /** Steps to the next page, and gives what follows its header, as it is stored. */
    PageBytes next() {
        if (position == run.end()) {
            throw BadParquet.damaged("a column has fewer values than its row group has rows");
        }
        header = new PageHeader();
        long headerLimit = Math.min(run.end(), position + MOST_HEADER_BYTES);
        position = ThriftInput.read(header, "a page's header", file, position, headerLimit);
        int size = header.getCompressed_page_size();
        if (size < 0 || size > run.end() - position || header.getUncompressed_page_size() < 0) {
            throw BadParquet.damaged("a page's size does not fit its column");
        } else if (Math.max(size, header.getUncompressed_page_size()) > MOST_BYTES) {
            throw BadParquet.overLimit("a page is larger than the limit of " + Figures.bytes(MOST_BYTES));
        }
        stored = allowance.withRoom(stored, size);
        file.read(position, stored, size);
        position += size;
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored, 0, size);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw BadParquet.damaged("a page's checksum is wrong");
            }
        }
        return new PageBytes(stored, 0, size);
    }

    /** Unpacks the rest of the page. What has been taken from its start was not packed. */
    PageBytes unpack(PageBytes rest) {
        if (run.codec() == CompressionCodec.UNCOMPRESSED || rest.remaining() == 0) {
            return rest;
        }
        int size = header.getUncompressed_page_size() - (header.getCompressed_page_size() - rest.remaining());
        if (size < 0) {
            throw BadParquet.damaged("a page is smaller than its levels");
        }
        unpacked = allowance.withRoom(unpacked, size);
        if (size > 0) {
            codecs.unpack(run.codec(), rest, unpacked, size);
        }
        return new PageBytes(unpacked, 0, size);
    }
}
