package dev.keyheat.cluster.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisSlotsTest {
    /** Each slot is what CLUSTER KEYSLOT answered on redis-server 7.0.15. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            '123456789',                     12739
            'foo',                           12182
            '',                              0
            'user1000',                      3443
            '{user1000}.following',          3443
            'a:{user1000}:b',                3443
            'foo{}{bar}',                    8363
            'foo{{bar}}zap',                 4015
            '{bar',                          4015
            'foo{bar}{zap}',                 5061
            'bar',                           5061
            '}{bar}',                        5061
            '}bar{',                         1498
            '{}',                            15257
            '{',                             4092
            '{ }',                           9314
            '{shop}:session:1',              3808
            'caf\\xC3\\xA9:\\xE9\\x8D\\xB5', 8101
            '\\x00\\xFF\\x80\\x7F',          7043
            '\\xFE{\\x00\\xFF}\\x01',        7920
            '\\x00\\xFF',                    7920
            """)
    void agreesWithARealServer(String key, int slot) {
        assertThat(RedisSlots.of(RowKey.ofEscaped(key).toBytes())).isEqualTo(slot);
    }
}
