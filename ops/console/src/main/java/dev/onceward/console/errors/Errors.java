package dev.onceward.console.errors;

import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.http.Problem;
import dev.onceward.schema.database.SqlFailures;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.transaction.TransactionException;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** Every failure ends here: under {@code /api/} as a problem, and elsewhere as a page. */
@Controller
@ControllerAdvice
public class Errors implements ErrorController {
    private static final Logger log = LoggerFactory.getLogger(Errors.class);
    private static final String DETAIL = Errors.class.getName();

    /** For servlet filters, whose exceptions do not reach an {@code @ExceptionHandler}. */
    public static void send(HttpServletRequest request, HttpServletResponse response, int status, String detail)
            throws IOException {
        request.setAttribute(DETAIL, detail);
        response.sendError(status);
    }

    @ExceptionHandler
    void refused(ConsoleRefusal refusal, HttpServletRequest request, HttpServletResponse response) throws IOException {
        send(request, response, refusal.status(), refusal.getMessage());
    }

    @ExceptionHandler({DataAccessException.class, TransactionException.class})
    void databaseFailed(RuntimeException failure, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        log.warn("The database failed a request: {}", Failures.forLog(failure));
        response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        String advice = request.getMethod().equals("POST")
                ? "The action may have been taken, so read the history before you repeat it."
                : "Try again.";
        send(
                request,
                response,
                503,
                SqlFailures.isUnchecked(failure)
                        ? "Nothing was changed: the database has restarted, and no API or processor has checked it for lost commits yet."
                        : "The database did not answer in time. " + advice);
    }

    @RequestMapping("/error")
    @Nullable
    ModelAndView answer(HttpServletRequest request, HttpServletResponse response) throws IOException {
        HttpStatus status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
                ? HttpStatus.valueOf(code)
                : HttpStatus.NOT_FOUND;
        String detail = request.getAttribute(DETAIL) instanceof String given ? given : usualDetail(status);
        response.setStatus(status.value());
        String path = String.valueOf(request.getAttribute(RequestDispatcher.ERROR_REQUEST_URI));
        if (!path.startsWith(request.getContextPath() + "/api/")) {
            return new ModelAndView(
                    "error", Map.of("title", status.getReasonPhrase(), "detail", detail, "typed", typed(request)));
        }
        String code = status.name().toLowerCase(Locale.ROOT).replace('_', '-');
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getOutputStream()
                .write(Problem.of(status.value(), code, detail).toJson());
        return null;
    }

    private static String usualDetail(HttpStatus status) {
        return switch (status) {
            case NOT_FOUND -> "Nothing is at this address.";
            case METHOD_NOT_ALLOWED -> "This address does not take that method.";
            default ->
                status.is4xxClientError()
                        ? "The request is malformed or too large."
                        : "The console failed. Its log has the cause.";
        };
    }

    // The error page shows what the operator typed, so that an expired session or an outage does not lose it.
    private static List<String> typed(HttpServletRequest request) {
        if (!"POST".equals(request.getAttribute(RequestDispatcher.ERROR_METHOD))) {
            return List.of();
        }
        try {
            return Stream.of("answer", "reason")
                    .map(request::getParameter)
                    .filter(StringUtils::hasText)
                    .toList();
        } catch (IllegalStateException unreadableForm) {
            return List.of();
        }
    }
}
