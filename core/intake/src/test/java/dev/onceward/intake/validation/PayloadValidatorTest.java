package dev.onceward.intake.validation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.onceward.handler.Text;
import dev.onceward.runtime.json.BodyError;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

class PayloadValidatorTest {
    private static final PayloadValidator INSPECTOR = new PayloadValidator(new DefaultListableBeanFactory());

    enum Colour {
        RED
    }

    record Part(@Text String name, @Min(1) int count) {}

    record Kit(
            @NotNull List<@NotNull @Valid Part> parts,
            UUID id,
            Colour colour,
            Boolean gift,
            BigDecimal price,
            Map<String, Long> tags) {}

    @Test
    void reportsEveryInvalidFieldOnce() {
        assertThat(errorsIn("""
                {"extra":{"a":[1]}, "id":"1-1-1-1-1", "colour":0, "gift":"true", "price":"1.5", "tags":{"a/b":[]},
                 "parts":[{"name":12,"count":2.5}, {"name":" ","count":"2"}, null, 7, {"count":null,"x":1},
                          {"name":{"a":[]},"count":3000000000}, {"name":"ok","count":0}, {"name":"ok"}]}"""))
                .containsExactlyInAnyOrder(
                        "/extra is not a known member",
                        "/id must be a valid UUID",
                        "/colour must be one of [\"RED\"]",
                        "/gift must be true or false",
                        "/price must be a number",
                        "/tags/a~1b must be a whole number",
                        "/parts/0/name must be a string",
                        "/parts/0/count must be a whole number",
                        "/parts/1/name must hold 1 to 128 characters and not be blank",
                        "/parts/1/count must be a whole number",
                        "/parts/2 must not be null",
                        "/parts/3 must be a valid object",
                        "/parts/4/name must hold 1 to 128 characters and not be blank",
                        "/parts/4/count must be a whole number",
                        "/parts/4/x is not a known member",
                        "/parts/5/name must be a string",
                        "/parts/5/count is out of range",
                        "/parts/6/count must be greater than or equal to 1",
                        "/parts/7/count is required");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "colour", "gift", "price", "parts", "tags"})
    void takesNoEmptyStringForAnotherType(String member) {
        assertThat(errorsIn("{\"" + member + "\":\"\"}"))
                .anyMatch(error -> error.matches("/" + member + " must be .*"));
    }

    @Test
    void bindsExactValuesAndCountsCharactersAsPeopleDo() {
        String name = "😀".repeat(128);
        Kit kit = INSPECTOR
                .inspect(
                        ("{\"parts\":[{\"name\":\"" + name + "\",\"count\":2.0}],\"price\":0.10}").getBytes(UTF_8),
                        Kit.class)
                .payload();
        assertThat(kit).isEqualTo(new Kit(List.of(new Part(name, 2)), null, null, null, new BigDecimal("0.10"), null));
        assertThat(errorsIn("{\"parts\":[{\"name\":\"" + name + "x\",\"count\":1},{\"name\":\"\u00a0\",\"count\":1}]}"))
                .hasSize(2);
    }

    @Test
    void pointsAtAMemberByItsJsonName() {
        record Renamed(@JsonProperty("part_count") @Min(1) int partCount) {}
        assertThat(INSPECTOR
                        .inspect("{\"part_count\":0}".getBytes(UTF_8), Renamed.class)
                        .errors())
                .extracting(BodyError::pointer)
                .containsExactly("/part_count");
    }

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Invoice(
            @Min(1) int totalAmount,
            List<@Valid Invoice> subInvoices,
            @Valid Payment paidBy) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Card.class, name = "card"))
    interface Payment {}

    @JsonNaming(PropertyNamingStrategies.KebabCaseStrategy.class)
    record Card(@Min(1) int lastDigits) implements Payment {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"total_amount":0}                                              | /total_amount
        {"total_amount":1,"sub_invoices":[{"total_amount":0}]}          | /sub_invoices/0/total_amount
        {"total_amount":1,"paid_by":{"kind":"cash"}}                    | /paid_by/kind
        {"total_amount":1,"paid_by":{"last-digits":1}}                  | /paid_by/kind
        {"total_amount":1,"paid_by":{"kind":"card","last-digits":0}}    | /paid_by/last-digits
        {"total_amount":1,"paid_by":{"last-digits":"1","kind":"card"}}  | /paid_by/last-digits
        {"total_amount":1,"paid_by":{"x":1,"last-digits":1,"kind":"card"}} | /paid_by/x
        """)
    void aPointerSpellsEachStepAsTheJsonDoes(String body, String pointer) {
        assertThat(INSPECTOR.inspect(body.getBytes(UTF_8), Invoice.class).errors())
                .extracting(BodyError::pointer)
                .containsExactly(pointer);
    }

    @Test
    void reportsOnlyTheFirstErrorOfAHugeBody() {
        assertThat(errorsIn("{\"parts\":[" + "{},".repeat(80_000) + "{}]}")).hasSize(1);
        assertThat(errorsIn("{\"parts\":[" + "7,".repeat(80_000) + "7]}")).hasSize(1);
    }

    private static List<String> errorsIn(String body) {
        return INSPECTOR.inspect(body.getBytes(UTF_8), Kit.class).errors().stream()
                .map(error -> error.pointer() + " " + error.detail())
                .toList();
    }
}
