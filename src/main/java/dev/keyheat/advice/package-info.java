/**
 * The verdict on a log, its findings, and fixes that are ranked by replaying the log under them. A finding starts from
 * how the load moves; the key's shape only names the cause. {@link Advisor} is the way in, and works in three steps.
 *
 * <ol>
 *   <li><b>Gather {@link Evidence}</b>, once.
 *       <ul>
 *         <li>How load moves: {@link Probe} finds each {@link Spot} where it piles up in the replay. {@link Movement}
 *             asks {@link Ground} whether a spot is one row, new ground (keys that nothing touched before) or old.
 *         <li>On new ground, {@link TailFinder} joins spots into tracks, {@link TailReader} names what drives each
 *             {@link Tail} with {@link ClockReader} and {@link Counting}, and like tails form a {@link TailGroup}.
 *         <li>On old ground, {@link ClockFace} finds a time that comes round again, and {@link Walk} a sweep.
 *         <li>What keys look like: a {@link Sample} of {@link Draw}s, with a {@link Field} for each segment and
 *             column. {@link LoadCurve} and {@link ScanLoad} hold the load over time and the scans.
 *       </ul>
 *   <li><b>Diagnose.</b> Each {@link Kind} has a {@link Detector} that is named after it; the four kinds of tail share
 *       {@link TailDetector}. It gives a {@link Diagnosis}: a {@link Finding}, worded as {@link Prose} and with an
 *       {@link Anatomy} from {@link Dissection}, and a way to get its fixes later.
 *   <li><b>Prove fixes.</b> The detector, or {@link TailRemedies}, spells {@link Candidate}s with {@link KeyPlan}.
 *       {@link FixSearch} gives each a {@link Score} on a {@link Screening} sample, sizes a salt with
 *       {@link SaltSearch}, and has {@link Trials} replay the best on the whole log. A {@link Fix} carries that
 *       {@link Trial}, with its {@link ReadCost} from {@link Queries} and its {@link WriteCost}.
 * </ol>
 *
 * <p>The result is an {@link Advice}. Text from a key reaches it only as a {@code RowKey}, never inside a title, label
 * or other string, since redaction hides nothing else.
 */
@NullMarked
package dev.keyheat.advice;

import org.jspecify.annotations.NullMarked;
