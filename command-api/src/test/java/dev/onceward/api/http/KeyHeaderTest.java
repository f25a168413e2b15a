package dev.onceward.api.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onceward.intake.KeyRules.InvalidKeyException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyHeaderTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            abc                                    | abc
            "abc"                                  | abc
            AbC                                    | AbC
            a"b\\c d                               | a"b\\c d
            "a\\"b\\\\c d"                         | a"b\\c d
            018F6F91-7C42-7D23-8E1A-68B0F764D530   | 018f6f91-7c42-7d23-8e1a-68b0f764d530
            "018F6F91-7C42-7D23-8E1A-68B0F764D530" | 018f6f91-7c42-7d23-8e1a-68b0f764d530
            A-A-A-A-A                              | A-A-A-A-A
            018F6F917C427D238E1A68B0F764D530       | 018F6F917C427D238E1A68B0F764D530
            """)
    void readsEachSpelling(String header, String key) {
        assertThat(KeyHeader.fromHeader(List.of(header))).isEqualTo(key);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\"\"",
                "\"",
                "\"abc",
                "\"abc\\\"",
                "\"a\"b\"",
                "\"a\";b",
                "\"a\\n\"",
                "\"\\",
                "a\tb",
                "é",
                "a\u007f"
            })
    void refusesAMalformedKey(String header) {
        assertThatThrownBy(() -> KeyHeader.fromHeader(List.of(header))).isInstanceOf(InvalidKeyException.class);
    }

    @Test
    void countsTheLengthWithoutQuotes() {
        assertThat(KeyHeader.parse('"' + "k".repeat(255) + '"')).hasSize(255);
        assertThatThrownBy(() -> KeyHeader.parse("k".repeat(256))).isInstanceOf(InvalidKeyException.class);
    }

    @Test
    void takesTwoLinesOnlyIfTheyAgree() {
        assertThat(KeyHeader.fromHeader(List.of("abc", "\"abc\""))).isEqualTo("abc");
        assertThatThrownBy(() -> KeyHeader.fromHeader(List.of("abc", "abd"))).isInstanceOf(InvalidKeyException.class);
    }
}
