package dev.keyheat.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.advice.Prose;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Picture;
import dev.keyheat.heatmap.Surface;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** A piece of HTML. Text gets in only by being escaped, so whatever a log or a lesson holds stays text. */
final class Html {
    static final Html NONE = new Html("");

    /** The page may load nothing and run nothing, whatever it holds. */
    private static final String POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    /**
     * An element. A child may be {@code Html} or an {@code Iterable} of children; anything else is text.
     *
     * @param tag its name and any classes, as in {@code p.note.small}: the program's own words, never the user's
     */
    static Html of(String tag, Object... children) {
        String[] names = tag.split("\\.", -1);
        String classes = String.join(" ", Arrays.asList(names).subList(1, names.length));
        return new Html("<" + names[0] + (classes.isEmpty() ? "" : " class=\"" + escape(classes) + "\"") + ">"
                + join(children).markup + "</" + names[0] + ">");
    }

    /** Children in a row, with no element around them. */
    static Html join(Object... children) {
        return new Html(Arrays.stream(children).map(Html::markupOf).collect(Collectors.joining()));
    }

    static Html prose(Prose prose, KeyStyle keys) {
        return new Html(String.join("", prose.map(Html::escape, key -> of("code", keys.name(key)).markup)));
    }

    /** A picture, held in the page itself. */
    static Html picture(Picture picture, PictureSize size, String description) {
        return picture(picture::paint, size, description);
    }

    static Html picture(BiConsumer<Surface, Box> painter, PictureSize size, String description) {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            Png.write(painter, size, png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Html("<img alt=\"" + escape(description) + "\" src=\"data:image/png;base64,"
                + Base64.getEncoder().encodeToString(png.toByteArray()) + "\">");
    }

    /**
     * Writes this as the body of a page that needs no other file.
     *
     * @param sheets stylesheets beside this class, to add to the shared {@code page.css}
     */
    void writePage(String title, OutputStream out, String... sheets) throws IOException {
        StringBuilder style = new StringBuilder(sheet("page.css"));
        for (String name : sheets) {
            style.append(sheet(name));
        }
        out.write(("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                        + "<meta http-equiv=\"Content-Security-Policy\" content=\"" + POLICY + "\">\n"
                        + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                        + of("title", title).markup + "\n<style>\n" + style + "</style>\n</head>\n<body>\n" + markup
                        + "\n</body>\n</html>\n")
                .getBytes(UTF_8));
    }

    private static String sheet(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String markupOf(Object child) {
        if (child instanceof Iterable<?> children) {
            StringBuilder all = new StringBuilder();
            children.forEach(each -> all.append(markupOf(each)).append('\n'));
            return all.toString();
        }
        return child instanceof Html html ? html.markup : escape(child.toString());
    }

    private static String escape(String text) {
        return Printable.line(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
