import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * Turns target/keyheat.jar into an app with its own Java runtime, for the system that this runs on, and where there is
 * dpkg into a .deb as well. Its arguments are the version and the description.
 */
public final class BuildApp {
    private static final String SYSTEM = System.getProperty("os.name");
    private static final boolean WINDOWS = SYSTEM.startsWith("Windows");
    private static final boolean MAC = SYSTEM.startsWith("Mac");

    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
    private static final Path JAR = Path.of("target/keyheat.jar");
    private static final Path ICON = Path.of("src/main/resources/dev/keyheat/ui/icon.png");
    private static final Path LINUX_FILES = Path.of("src/package/linux");
    private static final Path WORK = Path.of("target/app-work");
    private static final Path OUT = Path.of("target/app");
    private static final int ICON_SIZE = 256;

    private BuildApp() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.setProperty("java.awt.headless", "true");
        remove(WORK);
        remove(OUT);
        Path app = app(runtime(), args[0], args[1]);
        System.out.println("Built " + app);
        if (!WINDOWS && !MAC && Files.exists(Path.of("/usr/bin/dpkg-deb"))) {
            System.out.println("Built " + deb(app, args[0], args[1]));
        }
        remove(WORK);
    }

    private static Path runtime() throws IOException, InterruptedException {
        Path runtime = Files.createDirectories(WORK).resolve("runtime");
        String used =
                run(JDK.resolve("jdeps"), "--print-module-deps", "--ignore-missing-deps", "--multi-release=17", JAR);
        run(
                JDK.resolve("jlink"),
                // Character sets and diagnostic commands are found by name, where jdeps cannot see them.
                "--add-modules=" + used + ",jdk.charsets,jdk.management",
                "--strip-java-debug-attributes",
                "--no-header-files",
                "--no-man-pages",
                "--output=" + runtime);
        // A JDK starts from an archive of its own classes, which jlink leaves out.
        run(runtime.resolve("bin/java"), "-Xshare:dump");
        return runtime;
    }

    private static Path app(Path runtime, String version, String description) throws IOException, InterruptedException {
        Path input = Files.createDirectories(WORK.resolve("input"));
        Files.copy(JAR, input.resolve(JAR.getFileName()));
        String name = WINDOWS || MAC ? "Keyheat" : "keyheat";
        List<Object> command = new ArrayList<>(List.of(JDK.resolve("jpackage"), "--type", "app-image"));
        Collections.addAll(command, "--name", name, "--app-version", version, "--description", description);
        Collections.addAll(command, "--input", input, "--main-jar", JAR.getFileName(), "--runtime-image", runtime);
        Collections.addAll(command, "--vendor", "Keyheat", "--icon", icon(), "--dest", OUT);
        if (WINDOWS) {
            // A Windows program has either a console or none, so the commands get a launcher of their own.
            Path console = Files.writeString(WORK.resolve("console.properties"), "win-console=true\n");
            Collections.addAll(command, "--add-launcher", "keyheat-cli=" + console);
        }
        run(command.toArray());
        return OUT.resolve(MAC ? name + ".app" : name);
    }

    /** The formats of Windows and macOS can each hold a PNG behind a short header. */
    private static Path icon() throws IOException {
        byte[] png = scaledIcon();
        if (WINDOWS) {
            ByteBuffer ico = ByteBuffer.allocate(22 + png.length).order(ByteOrder.LITTLE_ENDIAN);
            ico.putShort((short) 0).putShort((short) 1).putShort((short) 1); // One icon,
            ico.putInt(0).putShort((short) 1).putShort((short) 32); // 256 pixels square, in 32 bits.
            ico.putInt(png.length).putInt(22).put(png);
            return Files.write(WORK.resolve("keyheat.ico"), ico.array());
        } else if (MAC) {
            ByteBuffer icns = ByteBuffer.allocate(16 + png.length);
            icns.put("icns".getBytes(StandardCharsets.US_ASCII)).putInt(16 + png.length);
            icns.put("ic08".getBytes(StandardCharsets.US_ASCII))
                    .putInt(8 + png.length)
                    .put(png);
            return Files.write(WORK.resolve("keyheat.icns"), icns.array());
        }
        return Files.write(WORK.resolve("keyheat.png"), png);
    }

    private static byte[] scaledIcon() throws IOException {
        Image source = ImageIO.read(ICON.toFile()).getScaledInstance(ICON_SIZE, ICON_SIZE, Image.SCALE_SMOOTH);
        BufferedImage icon = new BufferedImage(ICON_SIZE, ICON_SIZE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = icon.createGraphics();
        graphics.drawImage(source, 0, 0, null);
        graphics.dispose();
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(icon, "png", png);
        return png.toByteArray();
    }

    /** jpackage's own .deb puts nothing on the path, and fails to install where there is no desktop menu. */
    private static Path deb(Path app, String version, String description) throws IOException, InterruptedException {
        Path root = WORK.resolve("deb");
        run("cp", "-a", app, place(root, "opt/keyheat"));
        Files.copy(LINUX_FILES.resolve("keyheat.desktop"), place(root, "usr/share/applications/keyheat.desktop"));
        Files.write(place(root, "usr/share/icons/hicolor/256x256/apps/keyheat.png"), scaledIcon());
        Path launcher = Files.copy(LINUX_FILES.resolve("keyheat"), place(root, "usr/bin/keyheat"));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwxr-xr-x"));
        String architecture = run("dpkg", "--print-architecture");
        Files.writeString(
                place(root, "DEBIAN/control"),
                Files.readString(LINUX_FILES.resolve("control"))
                        .replace("@VERSION@", version)
                        .replace("@ARCHITECTURE@", architecture)
                        .replace("@KILOBYTES@", run("du", "-sk", root).split("\\s", 2)[0])
                        .replace("@DESCRIPTION@", description));
        run("chmod", "-R", "u=rwX,go=rX", root);
        Path deb = OUT.resolve("keyheat_" + version + "_" + architecture + ".deb");
        run("dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, deb);
        return deb;
    }

    private static Path place(Path root, String path) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return root.resolve(path);
    }

    /** Returns what the program printed. */
    private static String run(Object... command) throws IOException, InterruptedException {
        List<String> words = Stream.of(command).map(String::valueOf).toList();
        Process process = new ProcessBuilder(words)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new IOException("This failed: " + String.join(" ", words) + "\n" + output);
        }
        return output;
    }

    private static void remove(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    // Windows refuses to delete a read-only file, such as a launcher.
                    if (WINDOWS) {
                        path.toFile().setWritable(true);
                    }
                    Files.delete(path);
                }
            }
        }
    }
}
