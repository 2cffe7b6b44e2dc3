package dev.keyheat.ingest.internal.format;

import static dev.keyheat.access.Operation.DELETE;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.WRITE;

import dev.keyheat.access.Operation;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Fields;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Where a Redis command's keys are, and what it does to them.
 *
 * @param first what it does to its first key
 * @param others what it does to any others
 */
public record RedisCommand(KeyPositions positions, Operation first, Operation others) {
    /** Where the keys stand among the arguments, of which the command is number 0. */
    public enum KeyPositions {
        NONE,
        UNKNOWN,
        IN_SCRIPT,
        FIRST,
        SECOND,
        FIRST_TWO,
        ALL,
        EVERY_OTHER,
        EVERY_THIRD,
        COUNTED_PAIRS,
        ALL_BUT_LAST,
        FROM_SECOND,
        COUNTED_AT_FIRST,
        COUNTED_AT_SECOND,
        FIRST_AND_COUNTED,
        AFTER_STREAMS,
        FIRST_AND_STORE,
        THIRD_OR_AFTER_KEYS
    }

    /** Takes the keys that are found. */
    @FunctionalInterface
    public interface Keys {
        void accept(int argument, Operation operation);
    }

    /** MONITOR logs a script's call and then each command that it runs, so the call itself is not counted. */
    public static final RedisCommand SCRIPT = new RedisCommand(KeyPositions.IN_SCRIPT, READ, READ);

    /** Any command that is not listed. Its first argument may be a count or a subcommand, so no key is guessed. */
    public static final RedisCommand UNKNOWN = new RedisCommand(KeyPositions.UNKNOWN, READ, READ);

    private static final Map<String, RedisCommand> KNOWN = new HashMap<>();

    static {
        add(
                KeyPositions.NONE,
                READ,
                READ,
                "ACL ASKING AUTH BGREWRITEAOF BGSAVE CLIENT CLUSTER COMMAND CONFIG DBSIZE DEBUG DISCARD"
                        + " ECHO EXEC FAILOVER FLUSHALL FLUSHDB FUNCTION HELLO INFO KEYS LASTSAVE LATENCY LOLWUT MODULE MONITOR"
                        + " MULTI PING PSUBSCRIBE PSYNC PUBLISH PUBSUB PUNSUBSCRIBE QUIT RANDOMKEY READONLY READWRITE REPLCONF"
                        + " REPLICAOF RESET ROLE SAVE SCAN SCRIPT SELECT SENTINEL SHUTDOWN SLAVEOF SLOWLOG SPUBLISH SSUBSCRIBE"
                        + " SUBSCRIBE SUNSUBSCRIBE SWAPDB SYNC TIME UNSUBSCRIBE UNWATCH WAIT WAITAOF CLUSTERSCAN COMMANDLOG HOTKEYS PFSELFTEST TRIMSLOTS");
        add(
                KeyPositions.FIRST,
                READ,
                READ,
                "ARCOUNT ARGET ARGETRANGE ARGREP ARINFO ARLASTITEMS ARLEN ARMGET ARNEXT AROP ARSCAN BITCOUNT"
                        + " BITFIELD_RO BITPOS DIGEST DUMP EXPIRETIME GEODIST GEOHASH GEOPOS GEORADIUSBYMEMBER_RO GEORADIUS_RO"
                        + " GEOSEARCH GET GETBIT GETRANGE HEXISTS HEXPIRETIME HGET HGETALL HKEYS HLEN HMGET HPEXPIRETIME HPTTL"
                        + " HRANDFIELD HSCAN HSTRLEN HTTL HVALS LINDEX LLEN LPOS LRANGE PEXPIRETIME PTTL SCARD SISMEMBER SMEMBERS"
                        + " SMISMEMBER SORT_RO SRANDMEMBER SSCAN STRLEN SUBSTR TTL TYPE VCARD VDIM VEMB VGETATTR VINFO VISMEMBER"
                        + " VLINKS VRANDMEMBER VRANGE VSIM XLEN XPENDING XRANGE XREVRANGE ZCARD ZCOUNT ZLEXCOUNT ZMSCORE"
                        + " ZRANDMEMBER ZRANGE ZRANGEBYLEX ZRANGEBYSCORE ZRANK ZREVRANGE ZREVRANGEBYLEX ZREVRANGEBYSCORE ZREVRANK"
                        + " ZSCAN ZSCORE");
        add(KeyPositions.IN_SCRIPT, READ, READ, "EVAL EVALSHA FCALL EVAL_RO EVALSHA_RO FCALL_RO");
        add(
                KeyPositions.FIRST,
                WRITE,
                WRITE,
                "APPEND BITFIELD DECR DECRBY EXPIRE EXPIREAT PEXPIRE PEXPIREAT GEOADD GETDEL GETEX"
                        + " GETSET HDEL HEXPIRE HEXPIREAT HPEXPIRE HPEXPIREAT HGETDEL HGETEX HINCRBY HINCRBYFLOAT HMSET HPERSIST"
                        + " HSET HSETEX HSETNX INCR INCRBY INCRBYFLOAT LINSERT LPOP LPUSH LPUSHX LREM LSET LTRIM MOVE PERSIST"
                        + " PFADD PSETEX RESTORE RPOP RPUSH RPUSHX SADD SET SETBIT SETEX SETNX SETRANGE SPOP SREM XACK XADD"
                        + " XAUTOCLAIM XCLAIM XDEL XSETID XTRIM ZADD ZINCRBY ZPOPMAX ZPOPMIN ZREM ZREMRANGEBYLEX"
                        + " ZREMRANGEBYRANK ZREMRANGEBYSCORE ARDEL ARDELRANGE ARINSERT ARMSET ARRING ARSEEK ARSET INCREX"
                        + " RESTORE-ASKING VADD VREM VSETATTR XACKDEL XCFGSET XDELEX XIDMPRECORD XNACK");
        add(KeyPositions.FIRST, DELETE, DELETE, "DELEX DELIFEQ");
        add(KeyPositions.COUNTED_PAIRS, WRITE, WRITE, "MSETEX");
        add(KeyPositions.ALL, READ, READ, "MGET EXISTS TOUCH WATCH PFCOUNT SDIFF SINTER SUNION");
        add(KeyPositions.ALL, DELETE, DELETE, "DEL UNLINK");
        add(KeyPositions.ALL, WRITE, READ, "PFMERGE SDIFFSTORE SINTERSTORE SUNIONSTORE");
        add(KeyPositions.EVERY_OTHER, WRITE, WRITE, "MSET MSETNX");
        add(
                KeyPositions.FIRST_TWO,
                WRITE,
                WRITE,
                "RENAME RENAMENX SMOVE LMOVE BLMOVE LMOVEM BLMOVEM RPOPLPUSH BRPOPLPUSH");
        add(KeyPositions.FIRST_TWO, READ, WRITE, "COPY");
        add(KeyPositions.FIRST_TWO, WRITE, READ, "ZRANGESTORE GEOSEARCHSTORE");
        add(KeyPositions.FIRST_TWO, READ, READ, "LCS");
        add(KeyPositions.ALL_BUT_LAST, WRITE, WRITE, "BLPOP BRPOP BZPOPMIN BZPOPMAX");
        add(
                KeyPositions.COUNTED_AT_FIRST,
                READ,
                READ,
                "ZUNION ZINTER ZDIFF ZINTERCARD SINTERCARD SUNIONCARD SDIFFCARD");
        add(KeyPositions.COUNTED_AT_FIRST, WRITE, WRITE, "LMPOP ZMPOP");
        add(KeyPositions.COUNTED_AT_SECOND, WRITE, WRITE, "BLMPOP BZMPOP");
        add(KeyPositions.FIRST_AND_COUNTED, WRITE, READ, "ZUNIONSTORE ZINTERSTORE ZDIFFSTORE");
        add(KeyPositions.FROM_SECOND, WRITE, READ, "BITOP");
        add(KeyPositions.SECOND, READ, READ, "OBJECT MEMORY XINFO");
        add(KeyPositions.SECOND, WRITE, WRITE, "XGROUP PFDEBUG");
        add(KeyPositions.AFTER_STREAMS, READ, READ, "XREAD");
        add(KeyPositions.AFTER_STREAMS, WRITE, WRITE, "XREADGROUP");
        add(KeyPositions.FIRST_AND_STORE, READ, WRITE, "SORT GEORADIUS GEORADIUSBYMEMBER");
        add(KeyPositions.THIRD_OR_AFTER_KEYS, WRITE, WRITE, "MIGRATE");
    }

    // The modules that come with Redis. The search commands name an index, which is no key.
    static {
        add(KeyPositions.FIRST, READ, READ, of("JSON", "GET TYPE STRLEN OBJKEYS OBJLEN ARRLEN ARRINDEX RESP"));
        add(
                KeyPositions.FIRST,
                WRITE,
                WRITE,
                of(
                        "JSON",
                        "SET DEL FORGET CLEAR MERGE TOGGLE NUMINCRBY NUMMULTBY NUMPOWBY STRAPPEND ARRAPPEND ARRINSERT"
                                + " ARRPOP ARRTRIM"));
        add(KeyPositions.ALL_BUT_LAST, READ, READ, "JSON.MGET");
        add(KeyPositions.SECOND, READ, READ, "JSON.DEBUG");
        add(KeyPositions.EVERY_THIRD, WRITE, WRITE, "JSON.MSET TS.MADD");
        add(KeyPositions.FIRST, READ, READ, of("TS", "GET INFO RANGE REVRANGE"));
        add(KeyPositions.FIRST, WRITE, WRITE, of("TS", "ADD ALTER CREATE DECRBY DEL INCRBY"));
        add(KeyPositions.FIRST_TWO, WRITE, WRITE, of("TS", "CREATERULE DELETERULE"));
        add(KeyPositions.NONE, READ, READ, of("TS", "MGET MRANGE MREVRANGE QUERYINDEX"));
        add(KeyPositions.FIRST, READ, READ, of("BF", "CARD DEBUG EXISTS INFO MEXISTS SCANDUMP"));
        add(KeyPositions.FIRST, WRITE, WRITE, of("BF", "ADD INSERT LOADCHUNK MADD RESERVE"));
        add(KeyPositions.FIRST, READ, READ, of("CF", "COUNT DEBUG EXISTS INFO MEXISTS SCANDUMP"));
        add(KeyPositions.FIRST, WRITE, WRITE, of("CF", "ADD ADDNX COMPACT DEL INSERT INSERTNX LOADCHUNK RESERVE"));
        add(KeyPositions.FIRST, READ, READ, of("CMS", "INFO QUERY"));
        add(KeyPositions.FIRST, WRITE, WRITE, of("CMS", "INCRBY INITBYDIM INITBYPROB"));
        add(KeyPositions.FIRST, READ, READ, of("TOPK", "COUNT INFO LIST QUERY"));
        add(KeyPositions.FIRST, WRITE, WRITE, of("TOPK", "ADD INCRBY RESERVE"));
        add(
                KeyPositions.FIRST,
                READ,
                READ,
                of("TDIGEST", "BYRANK BYREVRANK CDF INFO MAX MIN QUANTILE RANK REVRANK TRIMMED_MEAN"));
        add(KeyPositions.FIRST, WRITE, WRITE, of("TDIGEST", "ADD CREATE RESET"));
        add(KeyPositions.FIRST_AND_COUNTED, WRITE, READ, "CMS.MERGE TDIGEST.MERGE");
        add(KeyPositions.FIRST, READ, READ, of("FT", "SUGGET SUGLEN"));
        add(KeyPositions.FIRST, WRITE, WRITE, of("FT", "SUGADD SUGDEL"));
        add(
                KeyPositions.NONE,
                READ,
                READ,
                of(
                        "FT",
                        "_LIST AGGREGATE ALIASADD ALIASDEL ALIASUPDATE ALTER CONFIG CREATE CURSOR DICTADD DICTDEL DICTDUMP"
                                + " DROPINDEX EXPLAIN EXPLAINCLI HYBRID INFO PROFILE SEARCH SPELLCHECK SYNDUMP SYNUPDATE TAGVALS"));
    }

    public static RedisCommand named(String name) {
        return KNOWN.getOrDefault(name.toUpperCase(Locale.ROOT), UNKNOWN);
    }

    /** What it does to its first key, if it is known to have one. */
    Optional<Operation> operation() {
        return switch (positions) {
            case NONE, UNKNOWN, IN_SCRIPT -> Optional.empty();
            default -> Optional.of(first);
        };
    }

    public void findKeys(Fields arguments, Keys keys) {
        int size = arguments.size();
        switch (positions) {
            case NONE, UNKNOWN, IN_SCRIPT -> {}
            case FIRST -> each(arguments, 1, 2, 1, first, keys);
            case SECOND -> each(arguments, 2, 3, 1, first, keys);
            case FIRST_TWO -> each(arguments, 1, 3, 1, first, keys);
            case ALL -> each(arguments, 1, size, 1, first, keys);
            case EVERY_OTHER -> each(arguments, 1, size, 2, first, keys);
            case EVERY_THIRD -> each(arguments, 1, size, 3, first, keys);
            case COUNTED_PAIRS -> each(arguments, 2, 2 + 2 * count(arguments, 1), 2, first, keys);
            case ALL_BUT_LAST -> each(arguments, 1, size - 1, 1, first, keys);
            case FROM_SECOND -> each(arguments, 2, size, 1, first, keys);
            case COUNTED_AT_FIRST -> each(arguments, 2, 2 + count(arguments, 1), 1, first, keys);
            case COUNTED_AT_SECOND -> each(arguments, 3, 3 + count(arguments, 2), 1, first, keys);
            case FIRST_AND_COUNTED -> {
                int count = count(arguments, 2);
                each(arguments, 1, 2, 1, first, keys);
                each(arguments, 3, 3 + count, 1, others, keys);
            }
            case AFTER_STREAMS -> {
                int start = after(arguments, first == WRITE ? 4 : 1, "STREAMS");
                each(arguments, start, start + (size - start) / 2, 1, first, keys);
            }
            case FIRST_AND_STORE -> {
                int store = Math.min(after(arguments, 2, "STORE"), after(arguments, 2, "STOREDIST"));
                each(arguments, 1, 2, 1, first, keys);
                each(arguments, store, store + 1, 1, others, keys);
            }
            case THIRD_OR_AFTER_KEYS -> {
                int start = after(arguments, 6, "KEYS");
                each(arguments, start < size ? start : 3, start < size ? size : 4, 1, first, keys);
            }
        }
    }

    private void each(Fields arguments, int from, int to, int step, Operation leading, Keys keys) {
        for (int argument = from; argument < Math.min(to, arguments.size()); argument += step) {
            keys.accept(argument, argument == from ? leading : others);
        }
    }

    private static int count(Fields arguments, int at) {
        long count =
                at < arguments.size() ? ByteScan.digits(arguments.bytes(), arguments.from(at), arguments.to(at)) : -1;
        if (count < 0 || count >= arguments.size() - at) {
            throw new BadLine("the command's count of keys does not match its arguments");
        }
        return (int) count;
    }

    /** The argument after a keyword, or the number of arguments. */
    private static int after(Fields arguments, int from, String keyword) {
        for (int at = from; at < arguments.size(); at++) {
            if (arguments.text(at).equalsIgnoreCase(keyword)) {
                return at + 1;
            }
        }
        return arguments.size();
    }

    private static String of(String module, String names) {
        return module + "." + names.replace(" ", " " + module + ".");
    }

    private static void add(KeyPositions positions, Operation first, Operation others, String names) {
        for (String name : names.split(" ", -1)) {
            KNOWN.put(name, new RedisCommand(positions, first, others));
        }
    }
}
