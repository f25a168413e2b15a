package dev.onceward.api;

import dev.onceward.api.openapi.OperationParts;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.GlobalOperationComponentsCustomizer;
import org.springframework.web.method.HandlerMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Adds our headers and answers to springdoc's description of a controller method. What the application declared stays. */
final class CommandOperationCustomizer implements GlobalOperationComponentsCustomizer {
    private static final List<String> KEY_ANSWERS = List.of("400");
    private static final List<String> COMMAND_ANSWERS =
            List.of("202", "400", "402", "404", "409", "410", "422", "429", "503");
    private static final Set<String> SUCCESSES = Set.of("200", "201", "204");

    private final OperationParts parts = new OperationParts();
    private final ObjectMapper mapper;

    /** @param mapper springdoc's, which reads schemas for the version of OpenAPI that the application has chosen */
    CommandOperationCustomizer(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Operation customize(Operation operation, Components components, HandlerMethod method) {
        boolean takesKey = Stream.of(method.getMethodParameters())
                .anyMatch(parameter -> parameter.hasParameterAnnotation(IdempotencyKey.class));
        if (takesKey) {
            addHeader(operation, read(parts.keyParameter(), Parameter.class));
        }
        if (method.getReturnType().getParameterType() == CommandResponse.class) {
            addHeader(operation, read(parts.preferParameter(), Parameter.class));
            addAnswers(operation, components, COMMAND_ANSWERS);
            operation.getResponses().forEach(this::completeSuccess);
        } else if (takesKey) {
            addAnswers(operation, components, KEY_ANSWERS);
        }
        return operation;
    }

    // springdoc calls the other form.
    @Override
    public Operation customize(Operation operation, HandlerMethod method) {
        return operation;
    }

    private static void addHeader(Operation operation, Parameter header) {
        if (Stream.ofNullable(operation.getParameters())
                .flatMap(List::stream)
                .noneMatch(declared ->
                        "header".equals(declared.getIn()) && header.getName().equalsIgnoreCase(declared.getName()))) {
            operation.addParametersItem(header);
        }
    }

    private void addAnswers(Operation operation, Components components, List<String> statuses) {
        if (operation.getResponses() == null) {
            operation.setResponses(new ApiResponses());
        }
        for (String status : statuses) {
            operation.getResponses().putIfAbsent(status, read(parts.response(status), ApiResponse.class));
        }
        parts.schemas().forEachEntry((name, schema) -> {
            if (lacks(components.getSchemas(), name)) {
                components.addSchemas(name, read(schema, Schema.class));
            }
        });
    }

    private void completeSuccess(String status, ApiResponse response) {
        if (!SUCCESSES.contains(status) || response.get$ref() != null) {
            return;
        }
        if (status.equals("204")) {
            response.setContent(null);
        }
        parts.successHeaders(status.equals("201"), CommandResponseHandler.COMMAND_ID)
                .forEachEntry((name, header) -> {
                    if (lacks(response.getHeaders(), name)) {
                        response.addHeaderObject(name, read(header, Header.class));
                    }
                });
    }

    private static boolean lacks(@Nullable Map<String, ?> declared, String name) {
        return declared == null || !declared.containsKey(name);
    }

    private <T> T read(JsonNode part, Class<T> type) {
        return mapper.treeToValue(part, type);
    }
}
