package dev.keyheat.schema.internal.declared;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds Bigtable's row key schema in JSON, YAML or Terraform: alone, or anywhere in the description of a table. */
final class SchemaDocument {
    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?(\\{\\s*[\"'}]|]\\s*$)");
    private static final Pattern YAML = Pattern.compile(
            "(?m)^[-\\h]*+[\"']?(fields|encoding|name|column_?[fF]amilies|row_?[kK]ey_?[sS]chema|struct_?[tT]ype)[\"']?:(\\s|$)");
    private static final Pattern TERRAFORM = Pattern.compile("(?m)^\\h*+(row_key_schema\\h*=|resource\\h+\"google_)");
    private static final Pattern HEREDOC =
            Pattern.compile("(?sm)^\\h*+row_key_schema\\h*=\\h*<<-?(\\w+)\\h*\\R(.*?)^\\h*+\\1\\b");

    private SchemaDocument() {}

    /** Whether some text is such a document, and not Keyheat's own form. */
    static boolean isOne(String content) {
        return JSON.matcher(content).lookingAt()
                || YAML.matcher(content).find()
                || TERRAFORM.matcher(content).find();
    }

    /** The text of the one schema in it. */
    static String toText(String content) {
        List<JsonNode> schemas = TERRAFORM.matcher(content).find() ? inTerraform(content) : inDocuments(trees(content));
        List<String> texts =
                schemas.stream().map(BigtableSchema::toText).distinct().toList();
        if (texts.size() > 1) {
            throw new KeyheatException(
                    "It holds " + texts.size() + " different row key schemas. Keep only the table of this log.");
        }
        return texts.get(0);
    }

    private static List<JsonNode> inTerraform(String content) {
        List<JsonNode> schemas = HEREDOC.matcher(content)
                .results()
                .flatMap(found -> trees(found.group(2)).stream())
                .toList();
        long given = TERRAFORM
                .matcher(content)
                .results()
                .filter(found -> found.group(1).startsWith("row"))
                .count();
        if (schemas.isEmpty() || schemas.size() < given) {
            throw new KeyheatException(
                    "In Terraform's own language, Keyheat reads only a row_key_schema that is JSON in a"
                            + " heredoc. Give it the output of 'terraform show -json' instead.");
        }
        return schemas;
    }

    /** With no schema inside them, the documents are taken for the schema itself. */
    private static List<JsonNode> inDocuments(List<JsonNode> documents) {
        List<JsonNode> schemas = documents.stream()
                .flatMap(document ->
                        Stream.of("rowKeySchema", "row_key_schema").flatMap(name -> document.findValues(name).stream()))
                // Terraform's state has the schema as JSON in a string, which is empty for a table with none.
                .flatMap(found -> found.isTextual() ? trees(found.asText()).stream() : Stream.of(found))
                .filter(schema -> !schema.isEmpty())
                .toList();
        return !schemas.isEmpty() ? schemas : documents.isEmpty() ? List.of(MissingNode.getInstance()) : documents;
    }

    private static List<JsonNode> trees(String content) {
        boolean json = JSON.matcher(content).lookingAt();
        ObjectMapper mapper =
                (json ? new ObjectMapper() : new YAMLMapper()).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
        List<JsonNode> trees = new ArrayList<>();
        try (JsonParser parser = mapper.createParser(content)) {
            while (parser.nextToken() != null) {
                trees.add(mapper.readTree(parser));
            }
            return trees;
        } catch (JsonProcessingException e) {
            throw new KeyheatException(
                    "It is not valid " + (json ? "JSON" : "YAML")
                            + (e.getLocation() == null
                                    ? ""
                                    : ", at line " + e.getLocation().getLineNr())
                            + " (" + e.getOriginalMessage().lines().findFirst().orElse("")
                            + "). Mend it there, or save the table's description again, whole.",
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
