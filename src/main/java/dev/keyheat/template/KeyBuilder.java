package dev.keyheat.template;

import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Rules;

/** Applies one template to access after access, in one reused buffer. For one thread. */
public final class KeyBuilder {
    private final Rules rules;
    private final RuleBuilder[] builders;
    private final KeyBuffer out = new KeyBuffer();

    KeyBuilder(Rules rules, Delimiter delimiter) {
        this.rules = rules;
        builders = rules.list().stream()
                .map(rule -> new RuleBuilder(rule, delimiter, out))
                .toArray(RuleBuilder[]::new);
    }

    /**
     * Builds a key from an access's key and columns. A key that no rule of the template is for comes out as it is.
     *
     * @param time what <code>{time}</code> stands for
     * @param bucket what a random salt stands for
     * @return false if the access lacks a field, or the key would be empty
     * @throws dev.keyheat.access.KeyheatException if the key would be longer than a log's may be
     */
    public boolean build(Access access, long time, int bucket) {
        out.cutTo(0);
        int rule = rules.claims().find(access.keyBuffer(), access.keyOffset(), access.keyLength());
        if (rule == Claims.NONE) {
            out.add(access.keyBuffer(), access.keyOffset(), access.keyLength());
            return true;
        }
        return builders[rule].build(access, time, bucket);
    }

    /** A copy of the key last built. */
    public RowKey key() {
        return RowKey.of(out.bytes(), 0, out.length());
    }

    /** Gives an access the key last built, which is good until the next is. */
    public Access setKeyOf(Access access) {
        return access.key(out.bytes(), 0, out.length());
    }
}
