package dev.keyheat.design.internal.words;

import dev.keyheat.access.Figures;
import dev.keyheat.design.internal.search.KeyDesign;
import dev.keyheat.design.internal.search.KeyShape;
import dev.keyheat.design.internal.search.Piece;
import dev.keyheat.design.internal.search.Piece.Form;
import dev.keyheat.design.internal.search.Recommendation;
import dev.keyheat.simulate.Lengths;
import dev.keyheat.simulate.internal.query.FieldFacts;
import dev.keyheat.simulate.internal.query.FieldFacts.Trait;
import dev.keyheat.simulate.internal.query.NamedQuery;
import dev.keyheat.simulate.internal.query.QueryCost;
import dev.keyheat.simulate.internal.query.TableFacts;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Why a search's winner wins and its rivals lose, in sentences that follow from their pieces and their figures. */
public final class Explanation {
    /** Each query that a key fails would make the sentence longer, and the table has them all. */
    private static final int MOST_FAILURES_NAMED = 2;

    private final Recommendation found;
    private final TableFacts table;

    public Explanation(Recommendation found) {
        this.found = found;
        table = found.table();
    }

    /** Why the main table's key, or an index's, is the one. */
    public String why(KeyDesign winner) {
        List<String> reasons = new ArrayList<>(List.of(spreading(winner)));
        winner.queries().stream()
                .filter(QueryCost::isServed)
                .map(Explanation::takes)
                .forEach(reasons::add);
        String last = reasons.remove(reasons.size() - 1);
        String sentence = capitalised(reasons.isEmpty() ? last : String.join(", ", reasons) + ", and " + last) + ".";
        return sentence + winner.shape().map(shape -> ordering(shape, winner)).orElse("");
    }

    /** A sentence on the scenario's own key and one on the obvious key, for each that is not the winner. */
    public List<String> losers() {
        Map<KeyDesign, String> rivals = new LinkedHashMap<>();
        found.own().ifPresent(own -> rivals.put(own, "The present key, "));
        rivals.putIfAbsent(found.obvious(), "The obvious key, ");
        List<String> sentences = new ArrayList<>();
        rivals.forEach((rival, subject) -> {
            if (!rival.equals(found.designs().get(0))) {
                sentences.add(subject + rival.label() + ", " + fate(rival) + ".");
            } else if (found.indexes().isEmpty() && sentences.isEmpty()) {
                sentences.add(subject + rival.label() + ", is the right one.");
            }
        });
        return sentences;
    }

    /** That no single key serves all queries; none if one does. */
    public Optional<String> needForIndexes() {
        if (found.indexes().isEmpty()) {
            return Optional.empty();
        }
        boolean onlyMoving = found.main().queries().isEmpty();
        return Optional.of((onlyMoving
                        ? "The key that serves the queries holds a changing value, so a writer cannot find a row by it."
                        : "No single key serves "
                                + (found.queries().size() == 2
                                        ? "both"
                                        : "all " + found.queries().size()) + " queries.")
                + " Under the main table's key alone, "
                + failures(found.designs().get(0).queries()).orElse("they take much more work") + ".");
    }

    /** What an index adds to each write, and whether that pays. */
    public String writeCost(KeyDesign index) {
        int writes = found.writesFor(index);
        String cost = writes == 1
                ? "Each write is made here too"
                : "Each write also deletes its old row here and writes a new one";
        return cost + ": " + often(writes * table.writesASecond(), "more write", "more writes")
                + ", not atomic with the main table's."
                + " It holds a second copy of each row, or only the main key at the price of a second read."
                + (found.indexes().size() == 1 && found.designs().get(0).headroom() > found.headroom()
                        ? " At this rate the index costs more than it saves, so build it only if the query must be quick."
                        : "");
    }

    public String nodesNeeded() {
        double queries = found.queries().stream().mapToDouble(NamedQuery::rate).sum();
        double others = found.scenario().rate() - table.writesASecond() - queries;
        // What is left after rounding is no traffic.
        String traffic = Figures.listed(
                Stream.of(
                                table.writesASecond() > 0 ? often(table.writesASecond(), "write", "writes") : "",
                                queries > 0 ? often(queries, "query", "queries") : "",
                                others > 1e-6 * found.scenario().rate()
                                        ? often(others, "other request", "other requests")
                                        : "")
                        .filter(part -> !part.isEmpty())
                        .toList(),
                "and");
        OptionalLong needed = found.nodesNeeded();
        if (needed.isEmpty()) {
            return "No number of nodes is enough for " + traffic + ": too much of it falls on one row or range.";
        }
        return Amounts.count((double) needed.getAsLong())
                + (needed.getAsLong() == 1 ? " SSD node takes " : " SSD nodes take ") + traffic
                + " at under " + Figures.percent(KeyDesign.FULL_ENOUGH) + " load. A cluster of " + found.nodes()
                + " is full at "
                + (found.headroom() >= 1
                        ? Figures.ratio(found.headroom()) + " times that traffic."
                        : Figures.percent(found.headroom()) + " of that traffic.")
                + " Storage may need more nodes.";
    }

    /** What the user should know before building it. */
    public List<String> cautions() {
        List<String> cautions = new ArrayList<>();
        for (KeyDesign one : found.tables()) {
            one.queries().stream()
                    .filter(cost -> !cost.isServed())
                    .forEach(cost -> cautions.add("No key serves " + quoted(cost) + ": at best it " + failure(cost)
                            + ". Narrow it, or keep its answer in a row of its own."));
            if (one.isHeldBack() && one.servesAll() && !one.replayed().hasOtherRowTypes()) {
                cautions.add("Under " + one.label()
                        + ", much of the traffic falls on a few rows at a time, and no order of fields splits them."
                        + " Cache their reads, gather their writes, or shuffle a job that sweeps them.");
            }
        }
        if (found.scenario().hasOtherRowTypes()) {
            cautions.add("Only the first row type gets a new key. The others keep theirs, and count in every figure.");
        }
        List<String> identity = table.identity();
        if (identity.contains(TableFacts.TIME) && table.onlyAdds()) {
            cautions.add(
                    "Two writes that agree in every field and to the millisecond share a row. If that can happen, add an id for each row.");
        }
        return cautions;
    }

    /** How the figures were got. */
    public String method() {
        KeyDesign best = found.designs().get(0);
        return "Of " + Figures.counted(found.tried(), "key") + ", these were replayed on "
                + Figures.counted(found.nodes(), "node")
                + ", each alone under all the traffic."
                + (best.resized()
                        ? " The first ran for "
                                + Lengths.format(best.replayed().time().length()) + " at "
                                + Figures.rate(best.replayed().rate()) + "."
                        : "")
                + (found.queries().stream()
                                .anyMatch(query -> !found.scenario().model().isTraffic(query))
                        ? " Rows crossed are those of the full table: " + Amounts.rows(table.rows()) + "."
                        : "");
    }

    private String spreading(KeyDesign design) {
        String nodes = Amounts.effectiveNodes(design) + " nodes";
        if (design.shape().isEmpty()) {
            return "it spreads the load over " + nodes;
        }
        KeyShape shape = design.shape().get();
        List<String> leading = shape.leading(table);
        Piece first = shape.pieces().get(0);
        if (shape.salt().isPresent()) {
            return "a salt of " + shape.salt().get().buckets() + " buckets"
                    + (leading.isEmpty() ? "" : " under each " + Figures.listed(leading, "and"))
                    + " spreads the load over " + nodes;
        } else if (leading.isEmpty()) {
            return "it puts the load on " + nodes;
        }
        if (first.form() == Form.REVERSED_DOMAIN) {
            return "reversing " + first.field() + " keeps a site's hosts together, the load spreads over " + nodes;
        }
        if (shape.pieces().size() > 1
                && first.form() != Form.REVERSED
                && !shape.pieces().get(1).isTime()
                && table.field(first.field()).values() < found.nodes()) {
            // So few values could not keep the nodes busy by themselves.
            return first.field() + " and " + shape.pieces().get(1).field() + " together spread the load over " + nodes;
        }
        return first.form() == Form.REVERSED
                ? "reversing " + first.field() + " scatters new rows over " + nodes
                : first.field()
                        + (shape.pieces().size() == 1
                                ? " spreads the load over "
                                : " comes first, so the load spreads over ")
                        + nodes;
    }

    private String ordering(KeyShape shape, KeyDesign design) {
        StringBuilder more = new StringBuilder();
        for (Piece piece : shape.pieces()) {
            if (piece.form() == Form.DESCENDING) {
                more.append(
                        piece.isTime()
                                ? " The time is reversed to put the newest rows first."
                                : " The highest " + piece.field() + " sorts first.");
            }
        }
        List<String> fields = shape.fields();
        int time = fields.indexOf(TableFacts.TIME);
        if (time >= 0 && time + 1 < fields.size()) {
            more.append(" Ending with ")
                    .append(Figures.listed(fields.subList(time + 1, fields.size()), "and"))
                    .append(" keeps rows of one moment apart.");
        }
        found.designs().stream()
                .filter(other -> shape.salt().isPresent()
                        && design.equals(found.designs().get(0)))
                .filter(other -> other.shape()
                        .map(KeyShape::pieces)
                        .equals(Optional.of(shape.pieces().stream()
                                .filter(piece -> piece.form() != Form.SALT)
                                .toList())))
                .findFirst()
                .ifPresent(plain -> more.append(" With no salt, ")
                        .append(Amounts.effectiveNodes(plain))
                        .append(" nodes would work")
                        .append(
                                plain.headroom() >= 1
                                        ? ", which is enough up to " + Figures.ratio(plain.headroom())
                                                + " times this traffic."
                                        : ", which is too few."));
        return more.toString();
    }

    private String fate(KeyDesign rival) {
        List<String> faults = new ArrayList<>();
        rival.merging().describe().ifPresent(faults::add);
        if (rival.pilesWritesUp()) {
            faults.add(piling(rival));
        }
        // A query that needs an index is no fault of this key in particular.
        List<NamedQuery> ofMain =
                found.main().queries().stream().map(QueryCost::query).toList();
        failures(rival.queries().stream()
                        .filter(cost -> ofMain.contains(cost.query()))
                        .toList())
                .ifPresent(faults::add);
        if (!faults.isEmpty()) {
            return "loses: " + String.join("; ", faults);
        }
        if (!found.indexes().isEmpty()) {
            return "needs an index too, and is no simpler";
        }
        double times = found.headroom() / rival.headroom();
        return times >= 1.25
                ? "loses: the cluster can take " + Figures.ratio(times) + " times the traffic under the winner"
                : "takes about as much traffic, and is "
                        + (rival.queries().stream()
                                        .anyMatch(cost -> !cost.drawbacks().isEmpty())
                                ? "a looser fit for the queries"
                                : "no simpler");
    }

    private String piling(KeyDesign design) {
        List<Part> fields = design.template().parts().stream()
                .filter(part -> !(part instanceof Part.Text))
                .toList();
        if (fields.get(0) instanceof Part.Field first && first.saltBuckets() == 0) {
            FieldFacts lead = table.field(
                    first.sources().get(0) instanceof Source.Column column ? column.name() : TableFacts.TIME);
            if (lead.is(Trait.TIME)) {
                return "it starts with the time, so every write goes to one node";
            } else if (lead.is(Trait.RISES) && first.filters().isEmpty()) {
                return lead.name() + " counts up, so every new row goes to one node";
            }
        }
        return "its writes fall on " + Figures.oneDecimal(design.writeNodes()) + " of "
                + Figures.counted(design.nodes(), "node");
    }

    private static Optional<String> failures(List<QueryCost> costs) {
        List<String> failed = costs.stream()
                .filter(cost -> !cost.isServed())
                .limit(MOST_FAILURES_NAMED)
                .map(cost -> quoted(cost) + " " + failure(cost))
                .toList();
        return failed.isEmpty() ? Optional.empty() : Optional.of(String.join(", and ", failed));
    }

    private static String failure(QueryCost cost) {
        // A request takes as long as a dozen rows do, so the requests are the trouble unless the rows far outnumber
        // them.
        boolean wasteful = cost.work() > 2 * cost.requests() && cost.rowsCrossed() > 2 * cost.rowsWanted();
        return wasteful
                ? "crosses " + Amounts.rows(cost.rowsCrossed()) + " to find " + Amounts.count(cost.rowsWanted())
                : "takes " + Amounts.requests(cost);
    }

    private static String takes(QueryCost cost) {
        return quoted(cost) + " takes " + Amounts.requests(cost) + " for " + Amounts.rows(cost.rowsCrossed());
    }

    /** {@code 5,000 writes a second}, {@code 3 queries a minute}. */
    private static String often(double aSecond, String one, String many) {
        int seconds = aSecond >= 1 ? 1 : aSecond * 60 >= 1 ? 60 : aSecond * 3_600 >= 1 ? 3_600 : 86_400;
        String count = Figures.ratio(aSecond * seconds);
        return count + " " + (count.equals("1") ? one : many)
                + switch (seconds) {
                    case 1 -> " a second";
                    case 60 -> " a minute";
                    case 3_600 -> " an hour";
                    default -> " a day";
                };
    }

    private static String quoted(QueryCost cost) {
        return "“" + cost.query().name() + "”";
    }

    /** A field's name keeps its case. */
    private String capitalised(String sentence) {
        boolean name = table.fields().keySet().stream()
                .anyMatch(field -> sentence.startsWith(field + " comes") || sentence.startsWith(field + " spreads"));
        return name ? sentence : Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1);
    }
}
