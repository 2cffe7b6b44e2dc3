package dev.keyheat.export.code.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The pieces of source code for one language. In its resource each starts with a line {@code @@ name imports...}. A
 * form, whose name follows a star there, is asked for by name. The others come in when code that is in mentions them.
 */
final class Snippets {
    record Snippet(String name, boolean isForm, List<String> imports, String code) {}

    private static final Pattern STRINGS_AND_COMMENTS =
            Pattern.compile("(?s:\"\"\".*?\"\"\"|/\\*.*?\\*/)|\"[^\"\\n]*\"|(?m:^\\s*//.*)");

    private final Map<String, Snippet> all = new LinkedHashMap<>();

    Snippets(Syntax syntax) {
        String resource = syntax.name().toLowerCase(Locale.ROOT) + ".txt";
        try (InputStream in = Objects.requireNonNull(Snippets.class.getResourceAsStream(resource), resource)) {
            for (String section :
                    new String(in.readAllBytes(), UTF_8).substring(3).split("\n@@ ", -1)) {
                String[] lines = section.split("\n", 2);
                List<String> header = List.of(lines[0].split(" ", -1));
                String name = header.get(0).replace("*", "");
                boolean isForm = header.get(0).startsWith("*");
                all.put(name, new Snippet(name, isForm, header.subList(1, header.size()), lines[1].stripTrailing()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Snippet get(String name) {
        return Objects.requireNonNull(all.get(name), name);
    }

    /** Whether a parameter of this name would be a keyword, or hide something that the code uses. */
    boolean isTaken(String name) {
        return all.containsKey(name)
                || List.of(get("reserved").code().split("\\s+", -1)).contains(name);
    }

    /** The snippets that some code needs, itself or through them, in the resource's order. */
    List<Snippet> neededBy(String code) {
        List<Snippet> needed = new ArrayList<>();
        List<String> unread = new ArrayList<>(List.of(code));
        while (!unread.isEmpty()) {
            String bare = STRINGS_AND_COMMENTS.matcher(unread.remove(0)).replaceAll("");
            for (Snippet snippet : all.values()) {
                if (!snippet.isForm && !needed.contains(snippet) && mentions(bare, snippet)) {
                    needed.add(snippet);
                    unread.add(snippet.code);
                }
            }
        }
        return all.values().stream().filter(needed::contains).toList();
    }

    private static boolean mentions(String code, Snippet snippet) {
        String call = snippet.code.contains(snippet.name + "(") ? "\\(" : "\\b";
        return Pattern.compile("(?<![\\w.])" + snippet.name + call)
                .matcher(code)
                .find();
    }
}
