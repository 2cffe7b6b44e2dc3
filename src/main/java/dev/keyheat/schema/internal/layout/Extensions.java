package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.Encoding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The endings of file names. Tools go by them, so one stays at the end of its key whatever else moves. */
final class Extensions {
    /** A list tells them from the last word of a host or a metric. Up to three may follow each other, as in {@code .json.gz}. */
    private static final Pattern ENDING = Pattern.compile(
            "(?i)(?<=[^./])(\\.(jsonl?|ndjson|[ct]sv|txt|log|xml|html?|css|js|pdf|docx?|xlsx?|parquet|avro|orc|arrow|pb|tfrecords?|npy|npz|bin|dat"
                    + "|ya?ml|md|eml|pptx?|nc|h5|hdf5?|grib2?|fits|dcm|pcap|pkl|ckpt|safetensors|sst|wal|idx|sql|bmp|avif|mkv|avi|aac|flac|ogg|tgz"
                    + "|jpe?g|png|gif|webp|svg|tiff?|heic|mp[34]|m4[as]|mov|webm|wav|m3u8|ts|tar|zip|gz|gzip|bz2|xz|zst|lz4|snappy)){1,3}$");

    /** Behind other fields, a URL is a value and the key no file's name. */
    private static final Pattern HOLDS_A_URL = Pattern.compile("[^\\p{Alpha}]https?://");

    private Extensions() {}

    /** The pieces that a function cuts from some names, and then their extension, if nearly all have one. */
    static List<Piece> cutBehind(Values names, Function<Values, List<Piece>> cut) {
        if (!names.nearlyAll(ENDING.asPredicate()) || names.nearlyAll(HOLDS_A_URL.asPredicate())) {
            return cut.apply(names);
        }
        List<Piece> pieces = new ArrayList<>(cut.apply(names.upTo(ENDING)));
        pieces.add(Piece.whole(".", names.matching(ENDING).slice(1, null), Encoding.TEXT));
        return pieces;
    }

    static boolean isOne(Piece piece) {
        return piece.whole()
                && piece.separator().equals(".")
                && piece.values().nearlyAll(text -> ENDING.matcher("a." + text).find(1));
    }
}
