package dev.onceward.runtime.failures;

import static java.util.Objects.requireNonNull;

import dev.onceward.runtime.json.StrictJson;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a failure: whole for a command's record, and without the values of a request for a log. */
public final class Failures {
    // SQL states and severities whose messages are about the server or the connection, and quote no row.
    private static final Pattern ABOUT_THE_SERVER = Pattern.compile("(?s)OW001 .*|(08|53|57)... (?!ERROR:).*");
    // Their messages name a topic, a group or a mechanism, which is what an operator needs.
    private static final Pattern KAFKA_REFUSAL = Pattern.compile(
            "org\\.apache\\.kafka\\.common\\.errors\\.\\w*(Authorization|Authentication|SessionTimeout)Exception");

    private static final Pattern LIBRARY =
            Pattern.compile("(java|jdk|org\\.springframework|org\\.apache|tools\\.jackson)\\.");
    private static final int MAX_CAUSES = 16;
    public static final int MAX_RECORDED_LENGTH = 2_000;

    private Failures() {}

    /** For a command's record, which holds its request anyway. The root cause comes first, as a long text is cut. */
    public static String forRecord(Throwable failure) {
        String text = causes(failure)
                .map(Throwable::toString)
                .reduce((outer, cause) -> cause + "; which caused " + outer)
                .orElseThrow();
        return StrictJson.storable(text, MAX_RECORDED_LENGTH);
    }

    /** For a log. It leaves out messages, in which handlers and the database repeat the values of a request. */
    public static String forLog(Throwable failure) {
        return causes(failure).map(Failures::withoutValues).collect(Collectors.joining("; caused by "));
    }

    /** For a log too: the same classes and stack frames, without the messages. */
    public static Throwable withoutMessages(Throwable failure) {
        List<Throwable> causes = causes(failure).toList();
        Throwable copy = null;
        for (int i = causes.size() - 1; i >= 0; i--) {
            copy = new MessageLeftOut(causes.get(i), copy);
        }
        return requireNonNull(copy);
    }

    private static final class MessageLeftOut extends RuntimeException {
        MessageLeftOut(Throwable real, @Nullable Throwable cause) {
            super(name(real), cause);
            setStackTrace(real.getStackTrace());
        }
    }

    private static String name(Throwable cause) {
        String name = cause.getClass().getName();
        if (cause instanceof SQLException sql) {
            boolean isAboutTheServer = ABOUT_THE_SERVER
                    .matcher(sql.getSQLState() + " " + sql.getMessage())
                    .matches();
            return name + " [" + sql.getSQLState() + "]" + (isAboutTheServer ? " " + sql.getMessage() : "");
        }
        return KAFKA_REFUSAL.matcher(name).matches() ? cause.toString() : name;
    }

    private static String withoutValues(Throwable cause) {
        String name = name(cause);
        if (cause instanceof SQLException) {
            return name;
        }
        return Arrays.stream(cause.getStackTrace())
                .filter(frame -> !LIBRARY.matcher(frame.getClassName()).lookingAt())
                .findFirst()
                .map(frame -> name + " at " + frame)
                .orElse(name);
    }

    /** The failure, then its causes. */
    public static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }
}
