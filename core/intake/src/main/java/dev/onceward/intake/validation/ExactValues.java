package dev.onceward.intake.validation;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.onceward.schema.Ids;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.CollectionType;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.databind.type.MapType;

/**
 * Refuses a value that Jackson would bind to something other than what the caller meant. Only new requests meet these
 * rules, so one that an earlier release accepted still runs.
 */
final class ExactValues extends ValueDeserializerModifier {
    private static final Pattern NUMBER = Pattern.compile("\\s*-?\\d+(\\.\\d*)?\\s*");
    private static final Pattern FINER_THAN_MILLISECONDS = Pattern.compile("\\.\\d{3}\\d*[1-9]");
    private static final Set<Class<?>> NUMBER_ARRAYS = Set.of(byte[].class, float[].class, double[].class);
    private static final Set<Class<?>> OTHER_SCALARS =
            Set.of(UUID.class, Byte.class, Character.class, Float.class, Double.class, OptionalDouble.class);

    /** Its message is for the caller. */
    static final class Inexact extends DatabindException {
        Inexact(JsonParser parser, String detail) {
            super(parser, detail);
        }
    }

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> usual) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(bean.getBeanClass());
        return usual.logicalType() == LogicalType.DateTime || OTHER_SCALARS.contains(type)
                ? new Scalar(usual, type)
                : usual;
    }

    @Override
    public ValueDeserializer<?> modifyArrayDeserializer(
            DeserializationConfig config, ArrayType type, BeanDescription.Supplier bean, ValueDeserializer<?> usual) {
        return NUMBER_ARRAYS.contains(type.getRawClass()) ? new Scalar(usual, type.getRawClass()) : usual;
    }

    @Override
    public ValueDeserializer<?> modifyCollectionDeserializer(
            DeserializationConfig config,
            CollectionType type,
            BeanDescription.Supplier bean,
            ValueDeserializer<?> usual) {
        return type.isTypeOrSubTypeOf(Set.class) ? new Distinct(usual) : usual;
    }

    @Override
    public ValueDeserializer<?> modifyMapDeserializer(
            DeserializationConfig config, MapType type, BeanDescription.Supplier bean, ValueDeserializer<?> usual) {
        return type.getKeyType().hasRawClass(String.class) ? usual : new Distinct(usual);
    }

    /** Why the type cannot hold the value as it was meant, if it cannot. Jackson finds what does not parse at all. */
    private static Optional<String> loss(JsonNode value, Class<?> type) {
        if (type.isArray()) {
            Class<?> element = ClassUtils.resolvePrimitiveIfNecessary(type.componentType());
            return value.valueStream()
                    .flatMap(one -> loss(one, element).stream())
                    .findFirst()
                    .map(why -> "holds a value that " + why);
        }
        if (type == Float.class || type == Double.class || type == OptionalDouble.class) {
            return value.isNumber()
                    ? binaryLoss(value.decimalValue(), type == Float.class)
                    : Optional.of("must be a number");
        }
        if (type == Byte.class) {
            return unless(
                    !value.isNumber() || value.doubleValue() == (byte) value.doubleValue(),
                    "must be a whole number from -128 to 127");
        }
        if (type == Character.class) {
            return unless(value.isString(), "must be a string of one character");
        }
        if (type == UUID.class) {
            return unless(Ids.parse(value.asString("")).isPresent(), "must be a valid UUID");
        }
        return timeLoss(value, type);
    }

    // 0.1 has no exact double either. A number passes if its double, printed to as many digits, gives it back.
    private static Optional<String> binaryLoss(BigDecimal sent, boolean isFloat) {
        double held = isFloat ? sent.floatValue() : sent.doubleValue();
        if (Double.isInfinite(held) || (held == 0 && sent.signum() != 0)) {
            return Optional.of("is out of range");
        }
        var digits = new MathContext(sent.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
        String printed = isFloat ? Float.toString((float) held) : Double.toString(held);
        return unless(
                new BigDecimal(printed).compareTo(sent) == 0
                        || new BigDecimal(held).round(digits).compareTo(sent) == 0,
                "has more digits than its type can hold");
    }

    private static Optional<String> timeLoss(JsonNode value, Class<?> type) {
        if (type == Year.class || type == Month.class || ZoneId.class.isAssignableFrom(type)) {
            return Optional.empty();
        }
        String text = value.asString("").strip();
        // Nothing says whether a number counts days, seconds or milliseconds.
        if (!value.isString() || NUMBER.matcher(text).matches()) {
            return Optional.of("must be a string in the ISO 8601 form of a " + type.getSimpleName());
        }
        if (type == LocalDate.class || type == LocalTime.class) {
            return unless(!text.contains("T"), "must not have both a date and a time");
        }
        if (type == LocalDateTime.class) {
            return unless(!text.endsWith("Z"), "must have no offset");
        }
        boolean holdsMilliseconds = Date.class.isAssignableFrom(type) || Calendar.class.isAssignableFrom(type);
        return unless(
                !holdsMilliseconds || !FINER_THAN_MILLISECONDS.matcher(text).find(),
                "must not be finer than a millisecond");
    }

    private static Optional<String> unless(boolean exact, String detail) {
        return exact ? Optional.empty() : Optional.of(detail);
    }

    private static final class Scalar extends DelegatingDeserializer {
        private final Class<?> type;

        Scalar(ValueDeserializer<?> usual, Class<?> type) {
            super(usual);
            this.type = type;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> usual) {
            return new Scalar(usual, type);
        }

        // A time whose @JsonFormat asks for a pattern or a number is read as that says.
        @Override
        public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
            ValueDeserializer<?> checked = super.createContextual(context, property);
            JsonFormat.Value format = findFormatOverrides(context, property, type);
            boolean hasOwnForm = logicalType() == LogicalType.DateTime
                    && (format.hasPattern()
                            || format.getShape().isNumeric()
                            || format.getShape() == JsonFormat.Shape.ARRAY);
            return hasOwnForm ? checked.getDelegatee() : checked;
        }

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
            JsonNode value = context.readTree(parser);
            loss(value, type).ifPresent(detail -> {
                throw new Inexact(parser, detail);
            });
            try (JsonParser again = value.traverse(context)) {
                again.nextToken();
                return super.deserialize(again, context);
            }
        }
    }

    /** A set, or a map whose keys are parsed, would silently keep one of two that are equal. */
    private static final class Distinct extends DelegatingDeserializer {
        Distinct(ValueDeserializer<?> usual) {
            super(usual);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> usual) {
            return new Distinct(usual);
        }

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
            boolean startsHere = parser.currentToken().isStructStart();
            TokenStreamContext sent = parser.streamReadContext();
            Object held = super.deserialize(parser, context);
            int size = held instanceof Map<?, ?> map
                    ? map.size()
                    : held instanceof Set<?> set ? set.size() : Integer.MAX_VALUE;
            if (startsHere && size < sent.getEntryCount()) {
                throw new Inexact(parser, "holds the same " + (held instanceof Map ? "key" : "value") + " twice");
            }
            return held;
        }
    }
}
