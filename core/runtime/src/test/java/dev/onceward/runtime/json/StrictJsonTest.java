package dev.onceward.runtime.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrictJsonTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                     | ``    | must be a JSON object
            null                   | ``    | must be a JSON object
            [{}]                   | ``    | must be a JSON object
            {} {}                  | ``    | must end after
            {} x                   | ``    | is not valid JSON at line 1
            {"a":1,}               | ``    | is not valid JSON at line 1
            {"a":[1                | ``    | is not valid JSON
            {"a":NaN}              | ``    | is not valid JSON
            {"a":1,"\\u0061":2}    | /a    | appears twice
            {"a":["A\\u0000"]}     | /a/0  | NUL
            {"a":"\\ud800"}        | /a    | lone surrogate
            {"a":"\\udc00\\ud800"} | /a    | lone surrogate
            {"a":1e999999}         | /a    | must be a number between
            {"a":1e-999999}        | /a    | must be a number between
            {"a":1e99999999999}    | /a    | must be a number between
            """)
    void refusesAndSaysWhere(String body, String pointer, String detail) {
        BodyError error = errorIn(body.getBytes(UTF_8));
        assertThat(error.pointer()).isEqualTo(pointer);
        assertThat(error.detail()).contains(detail).doesNotContain("Feature");
    }

    @Test
    void refusesWhatIsNotUtf8() {
        byte[] overlong = {'{', '"', (byte) 0xC0, (byte) 0xAF, '"', ':', '1', '}'};
        assertThat(List.of(overlong, "{}".getBytes(UTF_16), "{\"é\":1}".getBytes(ISO_8859_1)))
                .allSatisfy(body -> assertThat(errorIn(body).detail()).contains("UTF-8"));
    }

    @Test
    void takes32LevelsAndNoMore() {
        IntFunction<byte[]> nested = levels -> ("{\"a\":".repeat(levels) + "1" + "}".repeat(levels)).getBytes(UTF_8);
        assertThat(StrictJson.parse(nested.apply(32)).at("/a".repeat(32)).intValue())
                .isOne();
        assertThat(errorIn(nested.apply(33)).detail()).contains("deeper than 32");
    }

    @Test
    void skipsAByteOrderMarkAndKeepsNumbersAsWritten() {
        assertThat(StrictJson.parse("\uFEFF{\"a\":[2.0,2e0,20e-1,0e999999,2.50]}".getBytes(UTF_8)))
                .hasToString("{\"a\":[2.0,2,2.0,0,2.50]}");
    }

    private static BodyError errorIn(byte[] body) {
        return catchThrowableOfType(InvalidBodyException.class, () -> StrictJson.parse(body))
                .error();
    }
}
