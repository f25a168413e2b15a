package dev.onceward.runtime.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads a body as one JSON object in UTF-8, and refuses whatever two readers could understand differently. */
public final class StrictJson {
    private static final int MAX_DEPTH = 32;
    // Beyond any double, and small enough that writing a number out costs nothing.
    private static final int MAX_MAGNITUDE = 400;
    private static final String OUT_OF_RANGE = "must be a number between 1e-400 and 1e400 in size, or 0";
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final JsonParser parser;

    private StrictJson(JsonParser parser) {
        this.parser = parser;
    }

    /**
     * Every number comes back as it was written.
     *
     * @throws InvalidBodyException naming the first thing that is wrong
     */
    public static ObjectNode parse(byte[] body) {
        return (ObjectNode) read(body, true);
    }

    /** The same for any one JSON value. */
    public static JsonNode parseValue(byte[] text) {
        return read(text, false);
    }

    private static JsonNode read(byte[] body, boolean mustBeObject) {
        try (JsonParser parser = Json.MAPPER.createParser(decode(body))) {
            return new StrictJson(parser).document(mustBeObject);
        } catch (StreamConstraintsException e) {
            throw new InvalidBodyException("", "holds a number or a member's name that is too long");
        } catch (JacksonException e) {
            throw new InvalidBodyException("", "is not valid JSON" + place(e.getLocation()) + ": " + reason(e));
        }
    }

    /** Whether PostgreSQL can store the text unchanged. */
    public static boolean isStorable(String text) {
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (codePoint == 0 || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
                return false;
            }
            i += Character.charCount(codePoint);
        }
        return true;
    }

    /** The text, cut to a length and with its NULs replaced, for one that must be stored whatever it holds. */
    public static String storable(String text, int maxLength) {
        return StringUtils.truncate(text.replace('\0', '\uFFFD'), maxLength);
    }

    // Given bytes, Jackson would also take UTF-16 and overlong UTF-8.
    private static String decode(byte[] body) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new InvalidBodyException("", "must be encoded in UTF-8");
        }
    }

    private JsonNode document(boolean mustBeObject) {
        JsonToken first = parser.nextToken();
        if (first == null || (mustBeObject && first != JsonToken.START_OBJECT)) {
            throw new InvalidBodyException("", mustBeObject ? "must be a JSON object" : "is missing");
        }
        JsonNode document = value(1);
        if (parser.nextToken() != null) {
            throw new InvalidBodyException("", "must end after its one JSON " + (mustBeObject ? "object" : "value"));
        }
        return document;
    }

    private JsonNode value(int depth) {
        JsonToken token = parser.currentToken();
        if (token.isStructStart() && depth > MAX_DEPTH) {
            throw invalid("is nested deeper than " + MAX_DEPTH + " levels");
        }
        return switch (token) {
            case START_OBJECT -> object(depth);
            case START_ARRAY -> array(depth);
            case VALUE_STRING -> NODES.stringNode(checked(parser.getString()));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            default -> NODES.nullNode();
        };
    }

    private ObjectNode object(int depth) {
        ObjectNode object = NODES.objectNode();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (object.has(checked(name))) {
                throw invalid("appears twice");
            }
            parser.nextToken();
            object.set(name, value(depth + 1));
        }
        return object;
    }

    private ArrayNode array(int depth) {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.add(value(depth + 1));
        }
        return array;
    }

    private JsonNode number() {
        BigDecimal number;
        try {
            number = parser.getDecimalValue();
        } catch (NumberFormatException | StreamReadException e) {
            throw invalid(OUT_OF_RANGE);
        }
        if (number.signum() != 0 && Math.abs((long) number.precision() - number.scale() - 1) > MAX_MAGNITUDE) {
            throw invalid(OUT_OF_RANGE);
        }
        if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
            return WholeNumbers.integer(number);
        }
        // Arithmetic on 0e999999 would take as long as on any number of that size.
        boolean isHugeZero = number.signum() == 0 && Math.abs((long) number.scale()) > MAX_MAGNITUDE;
        return NODES.numberNode(isHugeZero ? BigDecimal.ZERO : number);
    }

    private String checked(String text) {
        if (!isStorable(text)) {
            throw invalid("must not hold NUL or a lone surrogate");
        }
        return text;
    }

    private InvalidBodyException invalid(String detail) {
        return new InvalidBodyException(
                parser.streamReadContext().pathAsPointer().toString(), detail);
    }

    private static String place(@Nullable TokenStreamLocation at) {
        return at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }

    // Jackson goes on to name its own features and sources, which mean nothing to a caller.
    private static String reason(JacksonException e) {
        return e.getOriginalMessage()
                .replaceFirst("(?s)[ :(]*(enable `|not recognized as|for \\w+ starting|start marker).*", "");
    }
}
