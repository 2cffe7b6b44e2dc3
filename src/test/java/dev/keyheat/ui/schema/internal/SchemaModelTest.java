package dev.keyheat.ui.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.NamedFields;
import dev.keyheat.schema.internal.declared.DeclaredType;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaModelTest extends ModelTest {
    private final SchemaModel model = read(() -> new SchemaModel(workspace, failures::add));

    @TempDir
    Path folder;

    private void startOn(AccessSource source) {
        open(source);
        after(model::start);
    }

    private void after(Runnable change) {
        Optional<SchemaModel.Preview> before = read(model.preview::get);
        act(change);
        await("the preview", () -> !model.preview.get().equals(before));
    }

    private RowType type(String start) {
        return model.preview.get().orElseThrow().rows().stream()
                .map(SchemaModel.Row::type)
                .filter(type -> type.describe(KeyStyle.TEXT).startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private KeyField field(String start, int place) {
        return type(start).schema().fields().get(place);
    }

    private AccessIndex apply() {
        AtomicBoolean done = new AtomicBoolean();
        act(() -> model.apply(() -> done.set(true)));
        await("the schema", done::get);
        return read(workspace::index).orElseThrow();
    }

    @Test
    void aRenamedFieldReachesTheLogWhenAppliedAndStaysWhenTheLogIsReadAgain() {
        AtomicInteger readings = new AtomicInteger();
        AccessSource counted = (sinks, progress) -> {
            readings.incrementAndGet();
            return SmallLogs.threeRowTypes().feed(sinks, progress);
        };
        startOn(counted);
        after(() -> model.edit(lines -> lines.renamed(type("ping#"), field("ping#", 2), "gate")));
        assertThat(model.text.get().lines()).hasSize(3).contains("ping#<timestamp:time>#<gate:id>");
        assertThat(workspace.index().orElseThrow().keySchema()).isEmpty();

        assertThat(NamedFields.names(apply())).contains("gate");
        assertThat(readings).hasValue(1);
        assertThat(NamedFields.names(open(counted))).contains("gate");

        after(model::reset);
        assertThat(apply().keySchema()).isEmpty();
        assertThat(open(counted).keySchema()).isEmpty();
    }

    @Test
    void aKindAndAnEncodingReplaceWhatContradictsThem() {
        startOn(SmallLogs.binaryTimeFirst());
        after(() -> model.edit(lines -> lines.with(type("<"), field("<", 0), Aspect.UNIT, "us")));
        assertThat(field("<", 0).encoding().describe()).startsWith("microseconds");
        after(() -> model.edit(lines -> lines.with(type("<"), field("<", 0), Aspect.KIND, "counter")));
        assertThat(model.text.get()).isEqualTo("<timestamp:8:counter><id:id>");
        assertThat(field("<", 0).encoding()).isEqualTo(new Encoding.BigEndian(false));
    }

    @Test
    void everyChoiceOfTheFormIsAWordOfTheSchemasText() {
        for (Aspect aspect : Aspect.values()) {
            for (String word : aspect.words()) {
                String words = String.join(":", aspect.say(word, List.of("8", "time", "signed", "ms")));
                assertThat(SchemaText.parse("<at:" + words + ">")).hasSize(1);
            }
        }
        assertThat(Aspect.ENCODING.words()).hasSize(DeclaredType.Binary.values().length + 1);
    }

    @Test
    void theFormWorksOnARowTypeThatTheTextLeavesOut() throws IOException {
        startOn(SmallLogs.threeRowTypes());
        Path file = Files.writeString(folder.resolve("keys.txt"), "ping#{at}#{gate}");
        after(() -> model.load(file));
        after(() -> model.edit(lines -> lines.renamed(type("ticket#"), field("ticket#", 1), "number")));
        assertThat(model.text.get()).isEqualTo("ping#{at}#{gate}\nticket#<number:counter>");
    }

    @Test
    void aBadNameIsRefusedAndAMistakeInTheTextNamesItsLineAndIsNotApplied() {
        startOn(SmallLogs.threeRowTypes());
        String sound = model.text.get();
        act(() -> model.edit(lines -> lines.renamed(type("ping#"), field("ping#", 2), "a>b")));
        assertThat(model.refusal.get().orElseThrow()).contains("cannot name a field");
        act(() -> model.edit(lines -> lines.renamed(type("ping#"), field("ping#", 2), "timestamp")));
        assertThat(model.refusal.get().orElseThrow()).contains("Two fields are called timestamp");
        assertThat(model.text.get()).isEqualTo(sound);

        act(() -> {
            model.text.set("ping#<at>#<gate>\nticket#<id:colour>");
            model.apply(() -> failures.add(new AssertionError("It was applied")));
        });
        assertThat(model.mistake.get().orElseThrow()).contains("line 2", "id:colour");

        act(() -> {
            model.text.set("ping#<at:2>#<gate>");
            model.apply(() -> failures.add(new AssertionError("It was applied")));
        });
        await("the misfit", () -> model.mistake.get().orElse("").startsWith("No key of this log fits"));
        assertThat(workspace.index().orElseThrow().keySchema()).isEmpty();
        act(model::close);
    }

    @Test
    void aSchemaThatHasStoppedFittingIsDroppedWithAWord() {
        open(SmallLogs.threeRowTypes());
        act(() -> model.text.set("ping#<at>#<gate>"));
        apply();
        assertThat(open(SmallLogs.timeFirst()).keySchema()).isEmpty();
        assertThat(failures.remove()).hasMessageContaining("no longer fits");
        act(model::close);
    }
}
