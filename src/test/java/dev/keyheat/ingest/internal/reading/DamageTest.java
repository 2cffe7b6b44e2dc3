package dev.keyheat.ingest.internal.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.Lines;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is done to a valid log, reading it ends in accesses and skipped lines, or in a plain refusal. */
class DamageTest {
    private static final byte[] TELLING = "\"\\\n\r,;:[]{} -.09\0xeE".getBytes(UTF_8);

    @ParameterizedTest
    @MethodSource("dev.keyheat.ingest.Fixtures#all")
    void damageIsSkippedOrRefused(String valid) {
        Random random = new Random(valid.length());
        String format = Logs.read(valid).info().format();
        int refused = 0;
        int tries = Integer.getInteger("tries", 150);
        for (int attempt = 0; attempt < tries; attempt++) {
            byte[] damaged = damage(attempt % 10 == 0 ? Logs.gzip(valid) : valid.getBytes(UTF_8), random);
            try {
                Logs.Result log = Logs.read(
                        damaged, ReadOptions.DEFAULTS.with(ReadOption.FORMAT, attempt % 2 == 0 ? "" : format));
                assertThat(log.accesses()).isNotEmpty();
                assertThat(log.info().skipped().first()).allSatisfy(line -> {
                    assertThat(line.number())
                            .isBetween(
                                    1L,
                                    1L
                                            + Lines.countLines(damaged, 0, damaged.length)
                                            + valid.lines().count());
                    assertThat(line.cause() + line.text()).doesNotContainPattern("\\p{Cntrl}|Exception");
                });
            } catch (KeyheatException refusal) {
                assertThat(refusal).hasMessageContaining("test.log").hasMessageNotContaining("Exception");
                refused++;
            }
        }
        assertThat(refused).isLessThan(tries);
    }

    private static byte[] damage(byte[] valid, Random random) {
        byte[] bytes = valid;
        for (int edits = 1 + random.nextInt(3); edits > 0 && bytes.length > 0; edits--) {
            int from = random.nextInt(bytes.length);
            int to = Math.min(bytes.length, from + List.of(0, 1, 1, 5, 30, 500).get(random.nextInt(6)));
            ByteArrayOutputStream edited = new ByteArrayOutputStream();
            edited.write(bytes, 0, from);
            switch (random.nextInt(5)) {
                case 0 -> edited.write(random.nextInt(256));
                case 1 -> edited.writeBytes("9".repeat(random.nextInt(25)).getBytes(UTF_8));
                case 2 -> edited.writeBytes(Arrays.copyOfRange(bytes, random.nextInt(from + 1), from));
                default -> edited.write(TELLING[random.nextInt(TELLING.length)]);
            }
            edited.write(bytes, to, bytes.length - to);
            bytes = edited.toByteArray();
        }
        return bytes;
    }
}
