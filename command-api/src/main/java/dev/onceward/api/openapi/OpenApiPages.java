package dev.onceward.api.openapi;

import dev.onceward.runtime.json.Json;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import tools.jackson.databind.JsonNode;

/** Serves the document, and Swagger UI if its webjar is on the class path. Neither asks for a token. */
public final class OpenApiPages extends HttpFilter {
    private static final String SWAGGER_UI = "classpath*:META-INF/resources/webjars/swagger-ui/*/";

    private record Page(String contentType, byte[] body) {}

    private final transient Map<String, Page> pages = new HashMap<>();

    public OpenApiPages(JsonNode document) throws IOException {
        pages.put("/commands/openapi.json", new Page("application/json", Json.write(document)));
        for (var file : Map.of("swagger-ui-bundle.js", "text/javascript", "swagger-ui.css", "text/css")
                .entrySet()) {
            for (Resource found : new PathMatchingResourcePatternResolver().getResources(SWAGGER_UI + file.getKey())) {
                pages.put("/commands/" + file.getKey(), new Page(file.getValue(), found.getContentAsByteArray()));
            }
        }
        pages.put(
                "/commands/docs",
                new Page("text/html", new ClassPathResource("docs.html", OpenApiPages.class).getContentAsByteArray()));
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Page page = pages.get(
                request.getRequestURI().substring(request.getContextPath().length()));
        if (page == null || !request.getMethod().equals("GET")) {
            chain.doFilter(request, response);
            return;
        }
        response.setContentType(page.contentType() + ";charset=UTF-8");
        response.getOutputStream().write(page.body());
    }
}
