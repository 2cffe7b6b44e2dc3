package dev.keyheat.export.internal.exhibit;

import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.heatmap.Type;
import dev.keyheat.lessons.Outcome;
import dev.keyheat.lessons.Run;
import java.util.List;
import java.util.Locale;

/** Paints a card for each design with a few of its keys in order of arrival, for a student to predict from. */
public final class ArrivingKeys {
    // Heights, in multiples of the text size.
    private static final double LINE_HEIGHT = 1.75;
    private static final double HEADING_HEIGHT = 5;

    // Keys grow to fill a card, and shrink no further than can be read; past that they are shortened.
    private static final double SMALLEST_SCALE = 0.7;
    private static final double LARGEST_SCALE = 1.7;

    private ArrivingKeys() {}

    public static void paint(Surface surface, List<Box> columns, List<Outcome> outcomes, Look look) {
        List<List<String>> texts = outcomes.stream().map(ArrivingKeys::lines).toList();
        double widest = texts.stream()
                .flatMap(List::stream)
                .mapToDouble(text -> surface.width(text, look.mono()))
                .max()
                .orElse(1);
        int lines = texts.stream().mapToInt(List::size).max().orElse(0);
        Box room = columns.get(0);
        double fit = Math.min(
                (room.width() - look.em(2.4)) / widest,
                (room.height() - look.em(HEADING_HEIGHT + 1)) / look.em(LINE_HEIGHT * Math.max(1, lines)));
        Type type = new Type(Type.Face.MONO, look.textSize() * Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, fit)));
        double height = Math.min(room.height(), look.em(HEADING_HEIGHT + 1) + lines * LINE_HEIGHT * type.size());
        double width =
                Math.min(room.width(), Math.max(look.em(26), widest * type.size() / look.textSize() + look.em(5)));
        for (int at = 0; at < columns.size(); at++) {
            Box column = columns.get(at);
            Box card = new Box(column.centreX() - width / 2, column.centreY() - height / 2, width, height);
            paint(surface, card, outcomes.get(at).design().label(), texts.get(at), type, look);
        }
    }

    private static void paint(Surface surface, Box card, String heading, List<String> lines, Type type, Look look) {
        Palette palette = look.palette();
        surface.fillRounded(card, look.em(0.7), palette.panel());
        Box text = card.inset(look.em(1.1));
        Type bold = new Type(Type.Face.BOLD, 1.2 * look.textSize());
        surface.text(
                surface.shortened(heading, text.width(), bold),
                text.x(),
                text.y() + look.em(0.7),
                Anchor.START,
                bold,
                palette.text());
        surface.text(
                surface.shortened("As they arrive", text.width(), look.regular()),
                text.x(),
                text.y() + look.em(2.4),
                Anchor.START,
                look.regular(),
                palette.muted());
        double y = card.y() + look.em(HEADING_HEIGHT) + LINE_HEIGHT * type.size() / 2;
        for (String line : lines) {
            if (y + type.size() / 2 < card.bottom()) {
                paintKey(surface, surface.shortened(line, text.width() + 1, type), text.x(), y, type, palette);
            }
            y += LINE_HEIGHT * type.size();
        }
    }

    /** The first segment decides where a key lands, so it is picked out. */
    static void paintKey(Surface surface, String key, double x, double y, Type type, Palette palette) {
        String lead = key.substring(0, Math.max(0, key.indexOf('#')));
        surface.text(lead, x, y, Anchor.START, type, palette.accent());
        surface.text(
                key.substring(lead.length()), x + surface.width(lead, type), y, Anchor.START, type, palette.text());
    }

    private static List<String> lines(Outcome outcome) {
        List<Run.Arrival> arrivals = outcome.run().arrivals();
        boolean mixed = arrivals.stream().map(Run.Arrival::operation).distinct().count() > 1;
        return arrivals.stream()
                .map(arrival -> (mixed
                                ? String.format(
                                        Locale.ROOT, "%-7s", arrival.operation().label())
                                : "")
                        + arrival.key())
                .toList();
    }
}
