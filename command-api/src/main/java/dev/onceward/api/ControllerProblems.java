package dev.onceward.api;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Refusal;
import dev.onceward.runtime.http.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import org.springframework.http.HttpStatus;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Words the errors of the packs' controllers, and of unknown paths, as our own are worded. */
@RestControllerAdvice
class ControllerProblems {

    @ExceptionHandler
    void answer(Exception failure, HttpServletResponse response) throws IOException {
        answerTo(failure).writeTo(response);
    }

    private static Answer answerTo(Exception failure) {
        if (failure instanceof MethodArgumentTypeMismatchException) {
            return Refusal.notFound().answer();
        }
        if (failure instanceof ErrorResponse error) {
            HttpStatus status = HttpStatus.valueOf(error.getStatusCode().value());
            String code = status.name().toLowerCase(Locale.ROOT).replace('_', '-');
            String detail = requireNonNullElse(error.getBody().getDetail(), status.getReasonPhrase());
            Answer answer = Answer.problem(Problem.of(status.value(), code, detail));
            error.getHeaders().forEach((name, values) -> answer.header(name, String.join(", ", values)));
            return answer;
        }
        return Refusal.answerTo(failure);
    }
}
