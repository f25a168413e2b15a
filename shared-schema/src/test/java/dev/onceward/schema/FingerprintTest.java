package dev.onceward.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.StrictJson;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.JsonNodeFactory;

class FingerprintTest {

    @Property(seed = "1", tries = 300)
    void ignoresSpelling(@ForAll("documents") Map<String, Object> document, @ForAll long spelling) {
        assertThat(fingerprint(new Speller(spelling).spell(document)))
                .isEqualTo(fingerprint(Json.MAPPER.writeValueAsString(document)));
    }

    @Property(seed = "2", tries = 300)
    void noticesEveryChangeOfValue(@ForAll("documents") Map<String, Object> document) {
        Fingerprint original = fingerprint(Json.MAPPER.writeValueAsString(document));
        assertThat(changesOf(document).filter(Map.class::isInstance))
                .isNotEmpty()
                .allSatisfy(changed -> assertThat(fingerprint(Json.MAPPER.writeValueAsString(changed)))
                        .isNotEqualTo(original));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a":9007199254740992} | {"a":9007199254740993}
            {"a":0.1}              | {"a":0.10000000000000000001}
            {"a":null}             | {}
            {"a":[1,2]}            | {"a":[2,1]}
            {"a":1}                | {"a":"1e0"}
            {"a":["b","c"]}        | {"a":["b\\",\\"c"]}
            {"a":"\\u00e9"}        | {"a":"e\\u0301"}
            """)
    void tellsLookalikesApart(String one, String other) {
        assertThat(fingerprint(one)).isNotEqualTo(fingerprint(other));
    }

    // Stored records depend on this form for good.
    @Test
    void keepsFormOne() throws NoSuchAlgorithmException {
        String form = "{\"a\":[2e0,15e-1,1e2,0e0,true,null],\"b\":\"\\\"\\\\\né\"}";
        assertThat(fingerprint("{\"b\":\"\\\"\\\\\\n\\u00e9\", \"a\":[2.0, 1.50, 100, -0, true, null]}"))
                .isEqualTo(
                        new Fingerprint(1, MessageDigest.getInstance("SHA-256").digest(form.getBytes(UTF_8))));
    }

    @Provide
    Arbitrary<Map<String, Object>> documents() {
        return Arbitraries.maps(texts(), values(3)).ofMaxSize(4);
    }

    private static Arbitrary<Object> values(int depth) {
        Arbitrary<Object> scalars = Arbitraries.oneOf(
                texts(),
                Arbitraries.of(true, false),
                Arbitraries.just(JsonNodeFactory.instance.nullNode()),
                Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(-20, 20))
                        .as(BigDecimal::valueOf));
        return depth == 0
                ? scalars
                : Arbitraries.oneOf(
                        scalars,
                        values(depth - 1).list().ofMaxSize(3),
                        Arbitraries.maps(texts(), values(depth - 1)).ofMaxSize(3));
    }

    private static Arbitrary<String> texts() {
        return Arbitraries.of("a", "B", "\"", "\\", ",", ":", " ", "\n", "İ", "中", "😀")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    /** Every value that differs from the given one in a single place. */
    private static Stream<Object> changesOf(Object value) {
        Stream<Object> wrapped = Stream.of(List.of(value));
        if (value instanceof Map<?, ?> object) {
            Stream<Object> members = object.keySet().stream()
                    .flatMap(name -> Stream.concat(
                            Stream.of(
                                    with(object, name, null),
                                    with(with(object, name, null), name + "x", object.get(name))),
                            changesOf(object.get(name)).map(changed -> with(object, name, changed))));
            return Stream.concat(
                    Stream.of(List.of(value), with(object, "x", JsonNodeFactory.instance.nullNode())), members);
        }
        if (value instanceof List<?> array) {
            return Stream.concat(
                    wrapped,
                    IntStream.range(0, array.size())
                            .boxed()
                            .flatMap(i -> changesOf(array.get(i)).map(changed -> {
                                List<Object> copy = new ArrayList<>(array);
                                copy.set(i, changed);
                                return copy;
                            })));
        }
        if (value instanceof BigDecimal number) {
            return Stream.of(number.add(number.ulp()), number.add(BigDecimal.ONE.movePointLeft(40)), number.toString());
        }
        return Stream.concat(wrapped, Stream.of(value instanceof String text ? text + " " : value.toString()));
    }

    private static Map<Object, Object> with(Map<?, ?> object, Object name, @Nullable Object value) {
        Map<Object, Object> copy = new HashMap<>(object);
        copy.compute(name, (ignored, old) -> value);
        return copy;
    }

    private static Fingerprint fingerprint(String json) {
        return Fingerprint.of(StrictJson.parse(json.getBytes(UTF_8)));
    }

    /** Writes a value with its members shuffled, and with random spacing, escapes and number forms. */
    private record Speller(Random random) {
        Speller(long seed) {
            this(new Random(seed));
        }

        String spell(Object value) {
            return space() + bare(value) + space();
        }

        private String bare(Object value) {
            if (value instanceof Map<?, ?> object) {
                List<String> members = new ArrayList<>();
                object.forEach((name, member) -> members.add(spell(name) + ":" + spell(member)));
                Collections.shuffle(members, random);
                return "{" + String.join(",", members) + "}";
            }
            if (value instanceof List<?> array) {
                return array.stream().map(this::spell).collect(Collectors.joining(",", "[", "]"));
            }
            if (value instanceof String text) {
                return text.codePoints().mapToObj(this::character).collect(Collectors.joining("", "\"", "\""));
            }
            if (value instanceof BigDecimal number) {
                int exponent = random.nextInt(-5, 6);
                BigDecimal digits = number.movePointLeft(exponent);
                return digits.setScale(digits.scale() + random.nextInt(3)).toPlainString()
                        + (random.nextBoolean() ? "e" : "E")
                        + exponent;
            }
            return value.toString();
        }

        private String character(int codePoint) {
            String plain = Character.toString(codePoint);
            return "\"\\\n".contains(plain) || random.nextBoolean()
                    ? plain.chars()
                            .mapToObj(unit -> String.format("\\u%04X", unit))
                            .collect(Collectors.joining())
                    : plain;
        }

        private String space() {
            return List.of("", " ", "\t", "\r\n").get(random.nextInt(4));
        }
    }
}
