package dev.keyheat.ui.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.schema.internal.declared.SchemaFiles;
import dev.keyheat.ui.SmallLogs;
import dev.keyheat.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SchemaWindowTest extends WindowTest {

    @Test
    void aFieldThatIsRenamedInTheFormNamesTheFixAndAPieceOfTheDesigner() {
        open(SmallLogs.binaryTimeFirst());
        command("Key schema…");
        awaitText("#row-types", "2025-01-15 10:00:");
        clickOn(lookup(".field-name").nth(1).queryTextInputControl());
        push(KeyCode.SHORTCUT, KeyCode.A).write("meter", 0);
        clickOn("#apply-schema");
        awaitText("#recommendation", "Put meter ahead of the time");

        command("Design a key");
        awaitText("#key-pieces", "meter\n");
        assertThat(read(() -> textOf("#key-pieces"))).contains("2025-01-15 10:00:");
        clickOn("#add-salt");
        assertThat(read(() -> lookup("#key-template").queryTextInputControl().getText()))
                .isEqualTo("{timestamp,meter|salt:10|to_bytes:1}{timestamp}{meter}");
        awaitText("#design-result", "times the traffic");
    }

    @Test
    void bigtablesSchemaIsLoadedAndHoldsWhileTheFileIsFollowed() throws IOException {
        Path log =
                Files.writeString(folder.resolve("live.csv"), "ts,key,op\n1736946000,eu#k,put\n1736946001,us#m,put\n");
        open(log);
        command("Key schema…");
        awaitText("#row-types", "of accesses");
        dialogs.answer(Files.writeString(folder.resolve("broken.json"), "{\"rowKeySchema\": "));
        clickOn("#load-schema");
        awaitText("#schema-mistake", "broken.json: It is not valid JSON");

        dialogs.answer(Files.writeString(folder.resolve("table.json"), """
                {"rowKeySchema": {"fields": [{"fieldName": "region"}, {"fieldName": "device"}],
                  "encoding": {"delimitedBytes": {"delimiter": "Iw=="}}}}"""));
        clickOn("#load-schema");
        awaitText("#row-types", "<region>#<device>");
        Path saved = folder.resolve("keys.txt");
        dialogs.answer(saved);
        clickOn("#save-schema");
        await("the file", () -> Files.exists(saved));
        assertThat(SchemaFiles.read(saved)).isEqualTo("<region>#<device>");
        clickOn("#apply-schema");
        await("the heatmap again", () -> !shell.pages().showing().get());

        command("Follow the file as it grows");
        Files.writeString(log, "1736946003,ap#a,put\n", StandardOpenOption.APPEND);
        awaitText("#totals", "3 accesses");
        assertThat(read(workspace::index).orElseThrow().keySchema()).isEqualTo("<region>#<device>");
    }
}
