package dev.keyheat.advice.internal.fixes;

import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The keys that part a hot row into several: by a column, or into shards. */
public final class RowSplits {
    /** With more hot rows than this, the next will be another, so the whole row type is sharded. */
    static final int MOST_ROWS_NAMED = 8;

    private static final int MOST_COLUMNS_TRIED = 2;
    private static final String HOW_SHARDS_WORK =
            "Each write goes to one shard at random, and a reader combines them all."
                    + " That suits a sum or a list, and no value that a writer must first read.";

    private RowSplits() {}

    /** For rows that stay. What parts a row goes at the end of its key, so that one scan reads all the pieces. */
    public static FixSearch.Options atTheEnd(TableSchema table, Sample own, double share) {
        AccessIndex index = own.index();
        String theRow = own.keys().size() == 1 ? "the row" : "each row";
        KeyPlan plan = own.keys().size() > MOST_ROWS_NAMED
                ? new KeyPlan(index, table, own.type())
                : KeyPlan.forRows(
                        index,
                        own.type(),
                        own.keys().ranges().stream()
                                .flatMap(keys ->
                                        IntStream.range(keys.from(), keys.to()).mapToObj(index::key))
                                .toList());
        return new FixSearch.Options(
                byColumn(
                        own,
                        column -> new Candidate(
                                "Split " + theRow + " by " + column.name(),
                                Prose.of(
                                        "That column has {} in this row. Each gets a row of its own, and a reader scans them all.",
                                        column.cardinality().describe()),
                                plan.spell(plan.from(0), plan.column(column.name())),
                                Candidate.Approach.LEADS_WITH_ID)),
                List.of(shards -> new Candidate(
                        "Shard " + theRow + " " + shards + " ways",
                        Prose.of(HOW_SHARDS_WORK),
                        plan.spell(plan.from(0), plan.randomSalt(shards)),
                        Candidate.Approach.SALTS,
                        shards)),
                share);
    }

    /** For rows that others will follow, which differ from them in one field. The plan is for all of those. */
    public static FixSearch.Options aheadOf(KeyPlan plan, int field, String fieldName, Sample own, double share) {
        return new FixSearch.Options(
                byColumn(
                        own,
                        column -> new Candidate(
                                "Split each row by " + column.name(),
                                Prose.of(
                                        "That column has {} in these rows. Each gets rows of its own, and a reader combines them all.",
                                        column.cardinality().describe()),
                                plan.spell(plan.fields(0, field), plan.column(column.name()), plan.from(field)),
                                Candidate.Approach.LEADS_WITH_ID)),
                List.of(shardsAheadOf(plan, field, fieldName)),
                share);
    }

    /** For the shards of one row. A template that drew the shard anew would merge rows, so each is parted instead. */
    public static FixSearch.Options moreShards(KeyPlan plan, int shards, double share) {
        return new FixSearch.Options(
                List.of(),
                List.of(parts -> new Candidate(
                        "Use " + shards * parts + " shards instead of " + shards,
                        Prose.of(
                                "Raise the number in the readers first, and then in the writers; no row has to move. The template shows the effect by parting each shard {} ways.",
                                parts),
                        plan.spell(plan.from(0), plan.randomSalt(parts)),
                        Candidate.Approach.SALTS,
                        parts)),
                share);
    }

    /** Behind the field that moves, all the shards of a new row would start out on one tablet. */
    public static IntFunction<Candidate> shardsAheadOf(KeyPlan plan, int field, String fieldName) {
        return shards -> new Candidate(
                "Shard each row " + shards + " ways",
                Prose.of(
                        "{} The shard stands ahead of the {}, so the rows still to come are spread from their first write.",
                        HOW_SHARDS_WORK,
                        fieldName),
                plan.spell(plan.fields(0, field), plan.randomSalt(shards), plan.from(field)),
                Candidate.Approach.SALTS,
                shards);
    }

    private static List<Candidate> byColumn(Sample own, Function<ColumnProfile, Candidate> split) {
        return own.identifiers().stream()
                .filter(ColumnProfile::mayPartARow)
                .limit(MOST_COLUMNS_TRIED)
                .map(split)
                .toList();
    }
}
