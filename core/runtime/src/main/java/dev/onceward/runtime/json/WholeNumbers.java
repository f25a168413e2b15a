package dev.onceward.runtime.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.LogicalType;

/** Lets {@code 2.0} bind as 2 to a type that holds no fraction. Any type that can hold it gets the number as written. */
final class WholeNumbers extends ValueDeserializerModifier {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Set<Class<?>> INTEGER_ARRAYS = Set.of(byte[].class, short[].class, int[].class, long[].class);

    static JsonNode integer(BigDecimal number) {
        BigInteger whole = number.toBigInteger();
        return whole.bitLength() < Long.SIZE ? NODES.numberNode(whole.longValue()) : NODES.numberNode(whole);
    }

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> usual) {
        return holdsNoFraction(usual) ? new AsInteger(usual) : usual;
    }

    @Override
    public ValueDeserializer<?> modifyEnumDeserializer(
            DeserializationConfig config, JavaType type, BeanDescription.Supplier bean, ValueDeserializer<?> usual) {
        return new AsInteger(usual);
    }

    @Override
    public ValueDeserializer<?> modifyArrayDeserializer(
            DeserializationConfig config, ArrayType type, BeanDescription.Supplier bean, ValueDeserializer<?> usual) {
        return INTEGER_ARRAYS.contains(type.getRawClass()) ? new AsInteger(usual) : usual;
    }

    private static boolean holdsNoFraction(ValueDeserializer<?> usual) {
        if (usual instanceof BeanDeserializerBase bean) {
            ValueInstantiator creators = bean.getValueInstantiator();
            return (creators.canCreateFromInt() || creators.canCreateFromLong() || creators.canCreateFromBigInteger())
                    && !creators.canCreateFromBigDecimal();
        }
        return usual.logicalType() == LogicalType.DateTime
                || (usual.logicalType() == LogicalType.Integer && usual.handledType() != Number.class);
    }

    private static final class AsInteger extends DelegatingDeserializer {
        AsInteger(ValueDeserializer<?> usual) {
            super(usual);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> usual) {
            return new AsInteger(usual);
        }

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
            if (!parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) && !parser.hasToken(JsonToken.START_ARRAY)) {
                return super.deserialize(parser, context);
            }
            JsonNode value = context.readTree(parser);
            JsonNode whole = value.isArray()
                    ? NODES.arrayNode()
                            .addAll(value.valueStream().map(AsInteger::whole).toList())
                    : whole(value);
            try (JsonParser again = whole.traverse(context)) {
                again.nextToken();
                return super.deserialize(again, context);
            }
        }

        private static JsonNode whole(JsonNode value) {
            return value.isFloatingPointNumber() && value.canConvertToExactIntegral()
                    ? integer(value.decimalValue())
                    : value;
        }
    }
}
