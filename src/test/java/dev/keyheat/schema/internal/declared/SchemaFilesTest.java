package dev.keyheat.schema.internal.declared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaFilesTest {
    private static final String TEXT = "<shop>#<till:8:int>#<at:ordered:us>";
    private static final String JSON = """
            {"fields": [
              {"fieldName": "shop", "type": {"stringType": {"encoding": {"utf8Bytes": {}}}}},
              {"fieldName": "till", "type": {"int64Type": {"encoding": {"bigEndianBytes": {"bytesType": {}}}}}},
              {"fieldName": "at", "type": {"timestampType": {"encoding": {"unixMicrosInt64": {"orderedCodeBytes": {}}}}}}],
             "encoding": {"delimitedBytes": {"delimiter": "Iw=="}}}
            """;
    private static final String DESCRIPTION = """
            columnFamilies:
              sales: {}
            granularity: MILLIS
            name: projects/p/instances/i/tables/sales
            rowKeySchema:
              encoding:
                delimitedBytes:
                  delimiter: Iw==
              fields:
              - fieldName: shop
                type: {bytesType: {encoding: {raw: {}}}}
              - fieldName: till
                type: {int64Type: {encoding: {bigEndianBytes: {}}}}
              - fieldName: at
                type: {timestampType: {encoding: {unixMicrosInt64: {orderedCodeBytes: {}}}}}
            """;

    @TempDir
    Path folder;

    private String read(String content) throws IOException {
        return SchemaFiles.textOf(
                Files.writeString(folder.resolve("keys"), content).toString());
    }

    static Stream<String> forms() {
        String type = "{\"structType\": " + JSON + "}";
        return Stream.of(
                TEXT + "\n",
                JSON,
                JSON.replace("Iw==", "#"),
                Pattern.compile("(?<=[a-z0-9])[A-Z]")
                        .matcher(JSON)
                        .replaceAll(letter -> "_" + letter.group().toLowerCase(Locale.ROOT)),
                "{\"name\": \"projects/p/instances/i/tables/sales\", \"rowKeySchema\": " + JSON + "}",
                "{\"tables\": [{\"name\": \"plain\"}, {\"rowKeySchema\": " + JSON + "}]}",
                "[{\"row_key_schema\": " + JSON + "}]",
                DESCRIPTION,
                "# From gcloud\n---\nname: plain\n---\n" + DESCRIPTION,
                DESCRIPTION
                        .replaceFirst("(?s).*rowKeySchema:\n", "")
                        .stripIndent()
                        .replace("Iw==", "'#'"),
                DESCRIPTION
                        .replace("int64Type", "intType")
                        .replace("{orderedCodeBytes: {}}", "{encoding: {orderedCodeBytes: {}}}"),
                type,
                "resource \"google_bigtable_table\" \"sales\" {\n  row_key_schema = <<-EOT\n" + type + "\n  EOT\n}\n",
                "{\"resources\": [{\"row_key_schema\": \"\"}, {\"row_key_schema\": " + new TextNode(type) + "}]}");
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyFormGivesTheSameSchema(String content) throws IOException {
        assertThat(read(content)).isEqualTo(TEXT);
        assertThat(SchemaFiles.textOf(content)).isEqualTo(TEXT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsWhatWindowsSaves(String charset) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            for (String content : List.of(TEXT, JSON, DESCRIPTION)) {
                Path file =
                        Files.write(folder.resolve("keys"), (mark + content.replace("\n", "\r\n")).getBytes(charset));
                assertThat(SchemaFiles.read(file)).isEqualTo(TEXT);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            {singleton: {}}                         ¦ {fieldName: id}                           ¦ <id>
            {orderedCodeBytes: {}}                  ¦ {fieldName: a}, {fieldName: b}            ¦ <a>\\x00\\x01<b>
            {delimitedBytes: {delimiter: Ozs=}}     ¦ {}, {fieldName: 2nd-id}                   ¦ <field1>\\x3B\\x3B<_2nd_id>
            {delimitedBytes: {delimiter: AA==}}     ¦ {fieldName: key}, {fieldName: key}        ¦ <key_>\\x00<key__>
            {orderedCodeBytes: {}} ¦ {fieldName: n, order: ASC, type: {int64Type: {encoding: {bigEndianBytes: {}}}}} ¦ <n:int:escaped>
            """)
    void followsTheEncodingAndMakesNamesUsable(String encoding, String fields, String text) throws IOException {
        assertThat(read("encoding: " + encoding + "\nfields: [" + fields + "]")).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            int64Type                ¦ float64Type              ¦ Its field till is of the type float64Type
            bigEndianBytes           ¦ littleEndianBytes        ¦ Its field till has the encoding littleEndianBytes
            {bigEndianBytes: {}}     ¦ {}                       ¦ Its field till has no encoding
            raw                      ¦ utf16                    ¦ Its field shop has the encoding utf16
            unixMicrosInt64          ¦ unixMillisInt64          ¦ Its field at has the encoding unixMillisInt64
            fieldName: at            ¦ order: DESC              ¦ Its field 3 has order: DESC
            delimitedBytes           ¦ lengthPrefixed           ¦ joined by lengthPrefixed
            delimitedBytes           ¦ singleton                ¦ has several fields
            Iw==                     ¦ '#'                      ¦ put '#' in quotes
            rowKeySchema             ¦ stats                    ¦ no rowKeySchema
            granularity              ¦ name                     ¦ not valid YAML, at line 4
            """)
    void whatCannotBeReadIsRefused(String from, String to, String message) {
        assertThatThrownBy(() -> read(DESCRIPTION.replace(from, to)))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContainingAll("keys: ", message);
    }

    @Test
    void aFileThatHoldsNoOneSchemaIsRefused() throws IOException {
        Path latin = Files.write(folder.resolve("latin.txt"), "caf\u00E9#<id>".getBytes(StandardCharsets.ISO_8859_1));

        assertThatThrownBy(() -> SchemaFiles.read(latin)).hasMessageContaining("Save it as UTF-8");
        assertThatThrownBy(() -> read(" \n")).hasMessageContaining("It is empty");
        assertThatThrownBy(() -> read(JSON.substring(0, 120))).hasMessageContaining("not valid JSON, at line 3");
        assertThatThrownBy(() -> read(JSON + JSON.replace("shop", "store"))).hasMessageContaining("2 different");
        assertThatThrownBy(() -> read("row_key_schema = jsonencode({})")).hasMessageContaining("terraform show -json");
        assertThatThrownBy(() -> SchemaFiles.textOf("tabel.yaml")).hasMessageContaining("no file called tabel.yaml");
        assertThatThrownBy(() -> SchemaFiles.textOf("tabel")).hasMessageContaining("no file called tabel");
    }
}
