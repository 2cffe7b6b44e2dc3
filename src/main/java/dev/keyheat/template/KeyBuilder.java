package dev.keyheat.template;

import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeScanner;
import java.util.List;
import java.util.zip.CRC32;

/** Applies one template to access after access, in one reused buffer. For one thread. */
public final class KeyBuilder {
    private final Part[] parts;
    private final Delimiter delimiter;
    private final KeyBuffer out = new KeyBuffer();
    private final TimeScanner times = new TimeScanner();
    private final CRC32 crc = new CRC32();

    KeyBuilder(List<Part> parts, Delimiter delimiter) {
        this.parts = parts.toArray(Part[]::new);
        this.delimiter = delimiter;
    }

    /**
     * Builds a key from an access's key and columns.
     *
     * @param time what <code>{time}</code> stands for
     * @param bucket what a random salt stands for
     * @return false if the access lacks a field, or the key would be empty
     */
    public boolean build(Access access, long time, int bucket) {
        out.cutTo(0);
        for (Part part : parts) {
            if (part instanceof Part.Text text) {
                out.add(text.bytes());
            } else if (part instanceof Part.RandomSalt random) {
                out.addDecimal(bucket, Filter.Salt.width(random.buckets()));
            } else if (!add((Part.Field) part, access, time)) {
                return false;
            }
        }
        return out.length() > 0;
    }

    /** A copy of the key last built. */
    public RowKey key() {
        return RowKey.of(out.bytes(), 0, out.length());
    }

    /** Gives an access the key last built, which is good until the next is. */
    public Access setKeyOf(Access access) {
        return access.key(out.bytes(), 0, out.length());
    }

    private boolean add(Part.Field field, Access access, long time) {
        List<Source> sources = field.sources();
        List<Filter> filters = field.filters();
        int start = out.length();
        int filter = 0;
        if (sources.size() == 1
                && sources.get(0) instanceof Source.Time
                && !filters.isEmpty()
                && filters.get(0) instanceof Filter.OfTime spelling) {
            filter++;
            if (!add(spelling, time)) {
                return false;
            }
        } else {
            for (int source = 0; source < sources.size(); source++) {
                if (source > 0) {
                    out.add(delimiter.text());
                }
                if (!add(sources.get(source), access, time)) {
                    return false;
                }
            }
        }
        while (filter < filters.size()) {
            if (!apply(filters.get(filter++), start)) {
                return false;
            }
        }
        return true;
    }

    private boolean add(Source source, Access access, long time) {
        if (source instanceof Source.Segments segments) {
            return add(segments, access.keyBuffer(), access.keyOffset(), access.keyOffset() + access.keyLength());
        } else if (source instanceof Source.Column named) {
            FurtherColumns columns = access.columns();
            int column = columns.indexOf(named.name());
            if (column < 0) {
                return false;
            }
            out.add(columns.buffer(column), columns.offset(column), columns.length(column));
        } else if (source instanceof Source.Time) {
            if (!isWritable(time)) {
                return false;
            }
            TimePattern.DEFAULT.write(time, out);
        } else {
            out.add(access.keyBuffer(), access.keyOffset(), access.keyLength());
        }
        return true;
    }

    private boolean add(Source.Segments segments, byte[] key, int keyStart, int keyEnd) {
        boolean open = segments.last() == Source.Segments.END;
        int start = delimiter.firstSegmentStart(key, keyStart, keyEnd);
        int end = delimiter.segmentEnd(key, start, keyEnd);
        for (int segment = 2; segment <= (open ? segments.first() : segments.last()); segment++) {
            if (end == keyEnd) {
                return false;
            }
            int next = end + delimiter.length();
            start = segment <= segments.first() ? next : start;
            end = delimiter.segmentEnd(key, next, keyEnd);
        }
        out.add(key, start, (open ? keyEnd : end) - start);
        return true;
    }

    private boolean apply(Filter filter, int start) {
        if (filter instanceof Filter.Salt salt) {
            crc.reset();
            crc.update(out.bytes(), start, out.length() - start);
            out.cutTo(start);
            out.addDecimal(crc.getValue() % salt.buckets(), Filter.Salt.width(salt.buckets()));
        } else if (filter instanceof Filter.Pad pad) {
            out.padDigits(start, pad.width());
        } else if (filter instanceof Filter.Slice slice) {
            int last = slice.last() == Filter.Slice.END ? out.length() - start : slice.last();
            if (slice.first() > last || last > out.length() - start) {
                return false;
            }
            out.slice(start, slice.first() - 1, last);
        } else if (filter instanceof Filter.ReverseDomain) {
            out.reverseLabels(start);
        } else if (filter instanceof Filter.OfTime spelling) {
            long time = times.read(out.bytes(), start, out.length());
            out.cutTo(start);
            return add(spelling, time);
        } else {
            out.reverseCharacters(start);
        }
        return true;
    }

    private boolean add(Filter.OfTime spelling, long time) {
        if (!isWritable(time)) {
            return false;
        } else if (spelling instanceof Filter.Format format) {
            format.pattern().write(time, out);
        } else if (spelling instanceof Filter.Epoch epoch) {
            out.addDecimal(epoch.millis() ? time : time / 1_000, epoch.millis() ? 13 : 10);
        } else {
            out.addDecimal(Long.MAX_VALUE - time, 19);
        }
        return true;
    }

    /** Outside these years no spelling has a fixed width, so none would sort. */
    private static boolean isWritable(long time) {
        return time >= 0 && time < Dates.END;
    }
}
