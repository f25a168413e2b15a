package dev.onceward.schema;

import dev.onceward.runtime.json.Sha256;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * SHA-256 over a canonical form of a request, so that two spellings of one value match. It depends on the JSON alone,
 * never on the class that the request is bound to.
 *
 * <p>Form 1 is JSON in UTF-8 with no white space, members sorted by UTF-16 code unit, only {@code "} and {@code \}
 * escaped, and each number as its digits without trailing zeros, {@code e}, and an exponent. It is not RFC 8785, which
 * passes numbers through doubles.
 *
 * @param version of the canonical form; stored records need every form that has been released
 */
public record Fingerprint(int version, byte[] digest) {
    private static final int CURRENT_VERSION = 1;

    public static Fingerprint of(JsonNode request) {
        var form = new StringBuilder(128);
        write(request, form);
        return new Fingerprint(CURRENT_VERSION, Sha256.of(form.toString()));
    }

    /** Reads the columns {@code fingerprint_version} and {@code fingerprint}. */
    public static Fingerprint from(ResultSet row) throws SQLException {
        return new Fingerprint(row.getInt("fingerprint_version"), row.getBytes("fingerprint"));
    }

    private static void write(JsonNode node, StringBuilder form) {
        switch (node.getNodeType()) {
            case OBJECT -> writeObject(node, form);
            case ARRAY -> writeArray(node, form);
            case STRING -> writeString(node.stringValue(), form);
            case NUMBER -> {
                BigDecimal number = node.decimalValue().stripTrailingZeros();
                form.append(number.unscaledValue()).append('e').append(-number.scale());
            }
            case BOOLEAN -> form.append(node.booleanValue());
            default -> form.append("null");
        }
    }

    private static void writeObject(JsonNode object, StringBuilder form) {
        List<Map.Entry<String, JsonNode>> members = new ArrayList<>(object.properties());
        members.sort(Map.Entry.comparingByKey());
        form.append('{');
        for (int i = 0; i < members.size(); i++) {
            writeString(members.get(i).getKey(), form.append(i == 0 ? "" : ","));
            write(members.get(i).getValue(), form.append(':'));
        }
        form.append('}');
    }

    private static void writeArray(JsonNode array, StringBuilder form) {
        form.append('[');
        for (int i = 0; i < array.size(); i++) {
            write(array.get(i), form.append(i == 0 ? "" : ","));
        }
        form.append(']');
    }

    private static void writeString(String text, StringBuilder form) {
        form.append('"')
                .append(text.replace("\\", "\\\\").replace("\"", "\\\""))
                .append('"');
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fingerprint that && version == that.version && Arrays.equals(digest, that.digest);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(digest);
    }

    @Override
    public String toString() {
        return version + ":" + HexFormat.of().formatHex(digest);
    }
}
