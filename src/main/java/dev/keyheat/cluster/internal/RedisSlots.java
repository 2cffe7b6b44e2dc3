package dev.keyheat.cluster.internal;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Redis Cluster's slot for a key: the CRC-16 (XMODEM) of its hash tag, or of all of it if it has none. */
public final class RedisSlots {
    public static final int COUNT = 16_384;

    private static final int POLYNOMIAL = 0x1021;
    private static final int[] CRC_OF_BYTE =
            IntStream.range(0, 256).map(RedisSlots::crcOfByte).toArray();

    /** Where a hash tag's braces stand in a key. */
    public record Tag(int open, int close) {}

    private RedisSlots() {}

    public static int of(byte[] key) {
        Tag tag = tagOf(key);
        int crc = 0;
        for (int at = tag == null ? 0 : tag.open + 1, end = tag == null ? key.length : tag.close; at < end; at++) {
            crc = (crc << 8) ^ CRC_OF_BYTE[((crc >> 8) ^ key[at]) & 0xFF];
        }
        return crc & (COUNT - 1);
    }

    /** The first opening brace and the first closing one after it; null if either is missing or nothing is between. */
    public static @Nullable Tag tagOf(byte[] key) {
        int open = find(key, '{', 0);
        int close = find(key, '}', open + 1);
        return close < key.length && close > open + 1 ? new Tag(open, close) : null;
    }

    private static int find(byte[] key, char wanted, int from) {
        int at = from;
        while (at < key.length && key[at] != wanted) {
            at++;
        }
        return at;
    }

    private static int crcOfByte(int value) {
        int crc = value << 8;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            crc = (crc & 0x8000) == 0 ? crc << 1 : (crc << 1) ^ POLYNOMIAL;
        }
        return crc & 0xFFFF;
    }
}
