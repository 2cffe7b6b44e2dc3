package dev.keyheat.ingest.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.internal.SplitMix;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOptions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is done to a Parquet file, reading it ends in accesses or in a plain refusal. */
@Tag("fuzz")
class ParquetFuzzTest {
    private static final long[] TELLING = {
        0, 1, -1, 2, 7, 12, 16, 0x7F, 0x80, 255, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE
    };

    static Stream<String> files() {
        return Stream.concat(
                ParquetFiles.SAME_LOG.stream(), Stream.of("types", "numbers", "nested", "audit", "changes"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void damageIsRefusedOrRead(String name) {
        byte[] valid = ParquetFiles.bytes(name);
        int first = Integer.getInteger("first", 0);
        for (int seed = first; seed < first + Integer.getInteger("tries", 5_000); seed++) {
            Random random = new Random(SplitMix.mix(seed));
            byte[] damaged = seed % 4 == 0
                    ? ParquetFiles.withFooter(valid, footer -> damage(footer, random))
                    : damage(valid, random);
            try {
                assertThat(Logs.read(damaged, ReadOptions.DEFAULTS).accesses()).isNotEmpty();
            } catch (KeyheatException refusal) {
                assertThat(refusal)
                        .as("seed %d", seed)
                        .hasMessageContaining("test.log")
                        .hasMessageNotContaining("Exception");
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
                throw new AssertionError("seed " + seed, fault);
            }
        }
    }

    /** The length stays, since a file whose parts have moved is refused before its pages are decoded. */
    private static byte[] damage(byte[] valid, Random random) {
        byte[] bytes = valid.clone();
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = 5 + random.nextInt(bytes.length - 20);
            switch (random.nextInt(4)) {
                case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 1 -> bytes[at] = (byte) telling(random);
                case 2 -> Arrays.fill(bytes, at, at + 1 + random.nextInt(9), (byte) (random.nextBoolean() ? 0xFF : 0));
                default -> System.arraycopy(bytes, random.nextInt(at), bytes, at, 1 + random.nextInt(9));
            }
        }
        return bytes;
    }

    private static void damage(FileMetaData footer, Random random) {
        SchemaElement element = any(footer.getSchema(), random);
        RowGroup group = any(footer.getRow_groups(), random);
        ColumnMetaData column = any(group.getColumns(), random).getMeta_data();
        switch (random.nextInt(10)) {
            case 0 -> element.setType(any(List.of(Type.values()), random)).setType_length((int) telling(random));
            case 1 ->
                element.setLogicalType(null)
                        .setConverted_type(any(List.of(ConvertedType.values()), random))
                        .setScale((int) telling(random));
            case 2 -> element.setLogicalType(any(footer.getSchema(), random).getLogicalType());
            case 3 -> element.setRepetition_type(any(List.of(FieldRepetitionType.values()), random));
            case 4 -> element.setNum_children((int) telling(random));
            case 5 ->
                element.setName(
                        random.nextBoolean()
                                ? ""
                                : any(footer.getSchema(), random).getName());
            case 6 -> Collections.shuffle(group.getColumns(), random);
            case 7 -> column.setCodec(any(List.of(CompressionCodec.values()), random));
            case 8 -> column.setNum_values(telling(random));
            default ->
                column.setData_page_offset(column.getData_page_offset() + telling(random))
                        .setDictionary_page_offset(telling(random));
        }
    }

    private static long telling(Random random) {
        return TELLING[random.nextInt(TELLING.length)];
    }

    private static <T> T any(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }
}
