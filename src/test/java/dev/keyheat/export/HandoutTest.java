package dev.keyheat.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Progress;
import dev.keyheat.lessons.Lab;
import dev.keyheat.lessons.Pack;
import dev.keyheat.lessons.SmallPack;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandoutTest {
    @Test
    void aHandoutHoldsItsFiguresAndPicturesAndKeepsTextAsText(@TempDir Path folder) throws IOException {
        Pack pack = SmallPack.read(folder);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Handout.write(pack, pack.lessons().get(0), new Lab(4), out, Progress.NONE);
        String page = out.toString(StandardCharsets.UTF_8);

        assertThat(page)
                .contains(
                        "<h1>Time &amp; &lt;b&gt;place&lt;/b&gt;</h1>",
                        "It uses <strong>1.0 of 10 nodes</strong>.",
                        "Answer: A.")
                .contains("Time goes <code>last</code>.", "Exam guides say", "Google&#39;s documentation says")
                .doesNotContain("<b>", "<small>", "://");
        List<String> pictures = Pattern.compile("base64,([^\"]+)")
                .matcher(page)
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(pictures).hasSize(2);
        BufferedImage first =
                ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(pictures.get(0))));
        assertThat(first.getRGB(first.getWidth() * 3 / 4, first.getHeight() / 4))
                .as("an empty cell, above the diagonal")
                .isEqualTo(0xFF1E0B40);
    }
}
