import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.Stylesheet;

/**
 * Puts the stylesheets that every launch reads into a jar in binary form, which JavaFX prefers where it finds one. The
 * base theme also loses its rules for controls that Keyheat does not use. The argument is the jar.
 */
public final class CompileStyles {
    private static final List<String> BASE_THEMES =
            List.of("atlantafx/base/theme/primer-light.css", "atlantafx/base/theme/primer-dark.css");

    /**
     * Patterns for a control's name and for its style classes. Its rules stay if any class or FXML file of the window
     * names it, so a control that comes into use needs no change here.
     */
    private static final Map<String, String> OPTIONAL_CONTROLS = Map.ofEntries(
            Map.entry("scene.chart", "chart.*|.*-chart|default-color\\d|.*-legend-symbol"),
            Map.entry("Tree(Table)?View", "tree-.*"),
            Map.entry("SplitMenuButton", "split-menu-button"),
            Map.entry("DatePicker|Calendar", "date-picker.*|calendar"),
            Map.entry("ColorPicker", "color-p.*|custom-color-dialog"),
            Map.entry("HTMLEditor", "html-editor.*"),
            Map.entry("ToolBar", "tool-bar"),
            Map.entry("TitledPane|Accordion", "titled-pane|accordion"),
            Map.entry("Pagination", "pagination"),
            Map.entry("RadioButton", "radio-button"),
            Map.entry("ToggleSwitch", "toggle-switch"),
            Map.entry("Notification", "notification"),
            Map.entry("CaptionMenuItem", "caption-menu-item"),
            Map.entry("RingProgressIndicator", "ring-progress-indicator"),
            Map.entry("ProgressSliderSkin", "progress-slider"),
            Map.entry("Modal(Pane|Box)", "modal-(pane|box)"),
            Map.entry("Breadcrumbs", "breadcrumbs"),
            Map.entry("controls.(Tile|Message)|<(Tile|Message)\\b", "tile-base"),
            Map.entry("floating|classic", "floating|classic"));

    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/");
    private static final Pattern RULE = Pattern.compile("([^{}]+)(\\{[^{}]*})");
    private static final Pattern STYLE_CLASS = Pattern.compile("\\.([\\w-]+)");

    private CompileStyles() {}

    public static void main(String[] args) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]))) {
            Pattern unused = unusedStyleClasses(jar.getPath("dev/keyheat/ui"));
            for (String theme : BASE_THEMES) {
                Path sheet = jar.getPath(theme);
                compile(without(unused, Files.readString(sheet)), sheet);
            }
            for (Path sheet : filesIn(jar.getPath("dev/keyheat/ui/kit"), ".*\\.css")) {
                compile(Files.readString(sheet), sheet);
            }
        }
    }

    private static Pattern unusedStyleClasses(Path window) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path file : filesIn(window, ".*\\.(class|fxml)")) {
            text.append(Files.readString(file, StandardCharsets.ISO_8859_1));
        }
        return Pattern.compile(OPTIONAL_CONTROLS.entrySet().stream()
                .filter(control ->
                        !Pattern.compile(control.getKey()).matcher(text).find())
                .map(Map.Entry::getValue)
                .collect(Collectors.joining("|")));
    }

    private static String without(Pattern unused, String css) {
        StringBuilder kept = new StringBuilder();
        for (MatchResult rule :
                RULE.matcher(COMMENT.matcher(css).replaceAll("")).results().toList()) {
            List<String> selectors = Stream.of(rule.group(1).split(","))
                    .filter(selector -> STYLE_CLASS
                            .matcher(selector)
                            .results()
                            .noneMatch(name -> unused.matcher(name.group(1)).matches()))
                    .toList();
            if (!selectors.isEmpty()) {
                kept.append(String.join(",", selectors)).append(rule.group(2));
            }
        }
        return kept.toString();
    }

    /** JavaFX compiles only from one file on disk to another. */
    private static void compile(String css, Path sheet) throws IOException {
        Path text = Files.writeString(Files.createTempFile("keyheat", ".css"), css);
        Path binary = Files.createTempFile("keyheat", ".bss");
        Stylesheet.convertToBinary(text.toFile(), binary.toFile());
        Files.delete(text);
        Path target = sheet.resolveSibling(sheet.getFileName().toString().replace(".css", ".bss"));
        Files.move(binary, target, StandardCopyOption.REPLACE_EXISTING);
    }

    private static List<Path> filesIn(Path folder, String names) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().matches(names)).toList();
        }
    }
}
