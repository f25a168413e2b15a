package dev.onceward.api;

import static java.util.Objects.requireNonNull;

import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.http.ResponseEntity;

/** A controller method's return type as Spring and the application's advice would see it, had it returned an entity. */
final class EntityReturnType extends MethodParameter {
    private final MethodParameter declared;

    EntityReturnType(MethodParameter declared) {
        super(declared);
        this.declared = declared;
    }

    @Override
    public Class<?> getParameterType() {
        return ResponseEntity.class;
    }

    @Override
    public Type getGenericParameterType() {
        Class<?> result = ResolvableType.forType(requireNonNull(getMethod()).getGenericReturnType())
                .getGeneric()
                .toClass();
        return ResolvableType.forClassWithGenerics(ResponseEntity.class, result).getType();
    }

    @Override
    public Class<?> getContainingClass() {
        return declared.getContainingClass();
    }

    @Override
    public <A extends Annotation> @Nullable A getMethodAnnotation(Class<A> annotation) {
        return declared.getMethodAnnotation(annotation);
    }

    @Override
    public EntityReturnType clone() {
        return new EntityReturnType(declared);
    }
}
