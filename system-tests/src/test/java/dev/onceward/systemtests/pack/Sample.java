package dev.onceward.systemtests.pack;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A payload with a member of each common type. Its result is what the handler got. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Sample(
        BigDecimal decimal,
        BigInteger big,
        Long whole,
        Short small,
        Double real,
        Character letter,
        Boolean flag,
        byte[] bytes,
        int[] numbers,
        UUID id,
        URI link,
        Currency currency,
        Locale locale,
        Instant instant,
        OffsetDateTime offset,
        ZonedDateTime zoned,
        LocalDate date,
        LocalTime time,
        LocalDateTime local,
        YearMonth month,
        Duration duration,
        Period period,
        ZoneId zone,
        Set<String> tags,
        Map<String, BigDecimal> prices,
        JsonNode anything) {
    public static final CommandType<Sample, Sample> TYPE =
            CommandType.of("sample", "/samples", Sample.class, Sample.class);

    record Echo() implements Handler<Sample, Sample> {
        @Override
        public CommandType<Sample, Sample> type() {
            return TYPE;
        }

        @Override
        public Outcome<Sample> handle(Command<Sample> command) {
            return Outcome.succeeded(command.payload());
        }
    }
}
