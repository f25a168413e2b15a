package dev.onceward.intake.validation;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.runtime.json.BodyError;
import dev.onceward.runtime.json.Json;
import java.sql.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.exc.InvalidTypeIdException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.CollectionType;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.databind.type.MapType;

/** Jackson stops at the first mismatch. Through this it notes each, by its pointer, and goes on. */
final class ErrorCollector {
    private final Notes notes;

    ErrorCollector(int limit) {
        notes = new Notes(new ArrayList<>(), limit, new ArrayDeque<>());
    }

    /** @param rules makes a mapper's settings, with the given layer around its deserializers */
    static JsonMapper mapper(Function<ValueDeserializerModifier, JsonMapper.Builder> rules) {
        return rules.apply(new Forgiveness()).addHandler(new UnknownMembers()).build();
    }

    /** Takes a {@link #mapper}. Null if not even defaults could stand in for the bad values. */
    <P> @Nullable P read(JsonMapper mapper, JsonNode tree, Class<P> type) {
        try {
            return mapper.readerFor(type).withAttribute(Notes.class, notes).readValue(tree);
        } catch (JacksonException expected) {
            return null; // The notes are full, or the mismatch lies where no deserializer of ours sees it.
        }
    }

    List<BodyError> errors() {
        return notes.errors().isEmpty() ? List.of(new BodyError("", "does not fit this command")) : notes.errors();
    }

    private record Place(JsonPointer pointer, Class<?> type, boolean isPolymorphic) {}

    // It keeps the places of the values that are being bound, as Jackson loses that of a member that it has buffered.
    private record Notes(List<BodyError> errors, int limit, Deque<Place> places) {
        static Notes of(DeserializationContext context) {
            return (Notes) context.getAttribute(Notes.class);
        }

        static JsonPointer member(DeserializationContext context, String name) {
            return of(context).places.getFirst().pointer().appendProperty(name);
        }

        static void add(DeserializationContext context, JsonPointer pointer, String detail) {
            Notes notes = of(context);
            if (notes.errors.size() == notes.limit) {
                throw DatabindException.from(context, "Enough errors");
            }
            notes.errors.add(new BodyError(pointer.toString(), detail));
        }
    }

    private static final class UnknownMembers extends DeserializationProblemHandler {
        @Override
        public boolean handleUnknownProperty(
                DeserializationContext context,
                JsonParser parser,
                ValueDeserializer<?> owner,
                Object bean,
                String name) {
            Notes.add(context, Notes.member(context, name), "is not a known member");
            parser.skipChildren();
            return true;
        }
    }

    private static final class Forgiveness extends ValueDeserializerModifier {
        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> strict) {
            return new Forgiving(strict);
        }

        @Override
        public ValueDeserializer<?> modifyEnumDeserializer(
                DeserializationConfig config,
                JavaType type,
                BeanDescription.Supplier bean,
                ValueDeserializer<?> strict) {
            return new Forgiving(strict);
        }

        @Override
        public ValueDeserializer<?> modifyCollectionDeserializer(
                DeserializationConfig config,
                CollectionType type,
                BeanDescription.Supplier bean,
                ValueDeserializer<?> strict) {
            return new Forgiving(strict);
        }

        @Override
        public ValueDeserializer<?> modifyArrayDeserializer(
                DeserializationConfig config,
                ArrayType type,
                BeanDescription.Supplier bean,
                ValueDeserializer<?> strict) {
            return new Forgiving(strict);
        }

        @Override
        public ValueDeserializer<?> modifyMapDeserializer(
                DeserializationConfig config,
                MapType type,
                BeanDescription.Supplier bean,
                ValueDeserializer<?> strict) {
            return new Forgiving(strict);
        }
    }

    private static final class Forgiving extends DelegatingDeserializer {
        private final String member;

        Forgiving(ValueDeserializer<?> strict) {
            this(strict, "");
        }

        private Forgiving(ValueDeserializer<?> strict, String member) {
            super(strict);
            this.member = member;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> strict) {
            return new Forgiving(strict, member);
        }

        @Override
        public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
            return new Forgiving(
                    super.createContextual(context, property).getDelegatee(),
                    property == null ? "" : property.getName());
        }

        // A primitive that is absent would otherwise pass for 0 or false.
        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            if (!handledType().isPrimitive()) {
                return super.getAbsentValue(context);
            }
            return forgive(context, Notes.member(context, member), "is required");
        }

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
            return forgiving(parser, context, null);
        }

        @Override
        public @Nullable Object deserializeWithType(
                JsonParser parser, DeserializationContext context, TypeDeserializer types) {
            return forgiving(parser, context, types);
        }

        private @Nullable Object forgiving(
                JsonParser parser, DeserializationContext context, @Nullable TypeDeserializer types) {
            Deque<Place> places = Notes.of(context).places();
            TokenStreamContext here = parser.streamReadContext();
            TokenStreamContext parent = parser.currentToken().isStructStart() ? here.getParent() : here;
            // A subtype's reader takes over in the middle of the object that its base type's reader has opened.
            boolean takesOver = !places.isEmpty()
                    && places.getFirst().isPolymorphic()
                    && places.getFirst().type().isAssignableFrom(handledType());
            if (takesOver) {
                places.push(new Place(places.getFirst().pointer(), handledType(), false));
            } else {
                places.push(new Place(placeIn(places.peekFirst(), parent), handledType(), types != null));
            }
            JsonPointer place = places.getFirst().pointer();
            try {
                return types == null
                        ? super.deserialize(parser, context)
                        : super.deserializeWithType(parser, context, types);
            } catch (JacksonException mismatch) {
                if (takesOver) {
                    throw mismatch;
                }
                while (!parent.equals(parser.streamReadContext()) && parser.nextToken() != null) {
                    parser.skipChildren();
                }
                if (mismatch instanceof InvalidTypeIdException && types != null) {
                    boolean isInside = here.inObject() && !here.equals(parent) && types.getPropertyName() != null;
                    return forgive(
                            context,
                            isInside ? place.appendProperty(types.getPropertyName()) : place,
                            "must name a known kind of " + handledType().getSimpleName());
                }
                return forgive(context, place, detail(mismatch));
            } finally {
                places.pop();
            }
        }

        // Only the last step is taken from the parser: one that replays buffered members has lost the steps before it.
        private JsonPointer placeIn(@Nullable Place outer, TokenStreamContext parent) {
            if (outer == null) {
                return JsonPointer.empty();
            }
            if (parent.inArray()) {
                return outer.pointer().appendIndex(parent.getCurrentIndex());
            }
            return outer.pointer().appendProperty(requireNonNullElse(parent.currentName(), member));
        }

        private String detail(JacksonException mismatch) {
            if (mismatch instanceof ExactValues.Inexact) {
                return mismatch.getOriginalMessage();
            }
            return mismatch instanceof InputCoercionException ? "is out of range" : expectation();
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) {
            try {
                return super.getNullValue(context);
            } catch (JacksonException mismatch) {
                return forgive(context, context.getParser().streamReadContext().pathAsPointer(), expectation());
            }
        }

        private @Nullable Object forgive(DeserializationContext context, JsonPointer place, String detail) {
            Notes.add(context, place, detail);
            return handledType().isPrimitive() ? getEmptyValue(context) : null;
        }

        private String expectation() {
            return switch (requireNonNullElse(logicalType(), LogicalType.OtherScalar)) {
                case Integer -> "must be a whole number";
                case Float -> "must be a number";
                case Boolean -> "must be true or false";
                case Textual -> "must be a string";
                case Binary -> "must be a string in Base64";
                case Array, Collection -> "must be an array";
                case POJO, Map -> "must be a valid object";
                case Enum ->
                    "must be one of "
                            + Json.MAPPER.writeValueAsString(handledType().getEnumConstants());
                default -> "must be a valid " + handledType().getSimpleName();
            };
        }
    }
}
