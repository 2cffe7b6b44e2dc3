package dev.keyheat.ingest.internal.format;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Role;
import dev.keyheat.ingest.internal.bytes.BadLine;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What logs call the four operations. */
public final class OperationWords {
    /** In {@code post.get} the verb comes last, after a noun that may look like one. S3 puts it in the middle. */
    private static final Pattern QUALIFIED = Pattern.compile("(?!REST\\.)\\S+[.:](\\w+)");

    private static final Pattern ABSENT = Pattern.compile("(?i)|-|null|none|n/a");
    private static final Map<String, Operation> WORDS = new HashMap<>();

    static {
        add(
                Operation.READ,
                "read reads r get gets gat mget multiget hget hmget hgetall select fetch lookup find load head"
                        + " options propfind exists hit miss view download readrow readrows getitem batchgetitem");
        add(
                Operation.WRITE,
                "write writes w c u i put set mset hset hmset setex setnx insert update upsert post patch add"
                        + " create replace cas append prepend incr incrby decr decrby increment decrement mutate mutation merge"
                        + " store save modify touch expire upload copy lpush rpush sadd zadd mutaterow mutaterows putitem"
                        + " updateitem checkandmutaterow readmodifywrite readmodifywriterow checkandput checkandmutate");
        add(
                Operation.DELETE,
                "delete deletes d del hdel remove rm erase unlink evict purge drop deleterow deleteitem"
                        + " deletefromrow");
        add(Operation.SCAN, "scan scans range rangescan prefixscan query list seek iterate readrange rangeread");
        // SCSI's codes, in block traces.
        add(Operation.READ, "08 28 88");
        add(Operation.WRITE, "0a 2a 8a");
    }

    private OperationWords() {}

    /** The operation that a name such as {@code PUT}, {@code MutateRows}, {@code ZRANGE} or {@code user.get} stands for. */
    public static Optional<Operation> named(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC);
        Matcher qualified = QUALIFIED.matcher(plain);
        return exactly(plain)
                .or(() -> qualified.matches() ? firstVerb(qualified.group(1)) : Optional.empty())
                .or(() -> firstVerb(plain))
                .or(() -> RedisCommand.named(plain.strip()).operation());
    }

    private static Optional<Operation> firstVerb(String name) {
        return Role.words(name).stream()
                .filter(word -> word.length() > 1)
                .flatMap(word -> exactly(word).stream())
                .findFirst();
    }

    public static Optional<Operation> exactly(String word) {
        return Optional.ofNullable(WORDS.get(Role.spelling(word)));
    }

    /** The operation in a cell; empty if the cell says that there is none. Throws {@link BadLine}. */
    public static Optional<Operation> ofCell(String cell) {
        Optional<Operation> operation = named(cell);
        if (operation.isEmpty() && !ABSENT.matcher(cell.strip()).matches()) {
            throw new BadLine(BadLine.quote(cell) + " is not a known operation");
        }
        return operation;
    }

    /** For formats in which every record has one. */
    public static Operation required(String name) {
        return ofCell(name).orElseThrow(() -> new BadLine("the operation is missing"));
    }

    private static void add(Operation operation, String words) {
        for (String word : words.split(" ", -1)) {
            WORDS.put(word, operation);
        }
    }
}
