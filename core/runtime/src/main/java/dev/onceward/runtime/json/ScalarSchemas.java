package dev.onceward.runtime.json;

import static java.util.Map.entry;

import com.fasterxml.classmate.ResolvedType;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.node.ObjectNode;

/** The types that Jackson reads and writes otherwise than the schema generator would guess from their fields. */
final class ScalarSchemas {
    private static final String TEXT = "{'type':'string'}";
    private static final String DATE_TIME = "{'type':'string','format':'date-time'}";
    private static final String LOCAL_TIME = "[0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]{1,9})?)?";
    private static final String ANY = "{}";

    // JSON Schema's own formats for times demand an offset, and its duration has no fractions and no sign.
    private static final Map<Class<?>, String> SCHEMAS = Map.ofEntries(
            entry(byte[].class, "{'type':'string','format':'byte','contentEncoding':'base64'}"),
            entry(char[].class, TEXT),
            entry(Character.class, "{'type':'string','minLength':1,'maxLength':1}"),
            entry(Byte.class, "{'type':'integer','minimum':-128,'maximum':127}"),
            entry(Short.class, "{'type':'integer','minimum':-32768,'maximum':32767}"),
            entry(OptionalInt.class, "{'type':'integer','format':'int32'}"),
            entry(OptionalLong.class, "{'type':'integer','format':'int64'}"),
            entry(OptionalDouble.class, "{'type':'number','format':'double'}"),
            entry(LocalTime.class, "{'type':'string','pattern':'^" + LOCAL_TIME + "$'}"),
            entry(LocalDateTime.class, "{'type':'string','pattern':'^[0-9]{4}-[0-9]{2}-[0-9]{2}T" + LOCAL_TIME + "$'}"),
            entry(OffsetTime.class, "{'type':'string','pattern':'^" + LOCAL_TIME + "(Z|[+-][0-9:]{5})$'}"),
            entry(Duration.class, "{'type':'string','pattern':'^-?P','examples':['PT1H30M']}"),
            entry(Period.class, "{'type':'string','pattern':'^-?P','examples':['P1Y2M']}"),
            entry(Year.class, "{'type':'integer'}"),
            entry(Month.class, "{'type':'integer','minimum':1,'maximum':12}"),
            entry(YearMonth.class, "{'type':'string','pattern':'^[0-9]{4}-[0-9]{2}$'}"),
            entry(MonthDay.class, "{'type':'string','pattern':'^--[0-9]{2}-[0-9]{2}$'}"),
            entry(Date.class, DATE_TIME),
            entry(Calendar.class, DATE_TIME),
            entry(ZoneId.class, TEXT),
            entry(TimeZone.class, TEXT),
            entry(Locale.class, TEXT),
            entry(Currency.class, "{'type':'string','pattern':'^[A-Z]{3}$'}"),
            entry(URI.class, "{'type':'string','format':'uri-reference'}"),
            entry(URL.class, "{'type':'string','format':'uri'}"),
            entry(JsonNode.class, ANY));

    private ScalarSchemas() {}

    /** Null for a type that the generator describes well. */
    static @Nullable CustomDefinition of(ResolvedType type, SchemaGenerationContext context) {
        Class<?> raw = ClassUtils.resolvePrimitiveIfNecessary(type.getErasedType());
        return SCHEMAS.entrySet().stream()
                .filter(known -> known.getKey().isAssignableFrom(raw))
                .findAny()
                .map(known -> (ObjectNode) Json.MAPPER.readTree(known.getValue().replace('\'', '"')))
                .or(() -> wrappedType(raw)
                        .map(wrapped -> context.createDefinition(
                                context.getTypeContext().resolve(wrapped))))
                .map(schema -> new CustomDefinition(schema, true))
                .orElse(null);
    }

    // A class with a @JsonValue is written as that value.
    private static Optional<Class<?>> wrappedType(Class<?> type) {
        return type.isEnum() || type.getName().startsWith("java.") || type.isArray()
                ? Optional.empty()
                : Optional.ofNullable(Json.describe(type, false).findJsonValueAccessor())
                        .map(AnnotatedMember::getRawType);
    }
}
