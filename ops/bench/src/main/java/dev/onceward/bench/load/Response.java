package dev.onceward.bench.load;

import org.springframework.util.Assert;

/** The part of a response that has arrived. Header names are matched only in Tomcat's capitalisation. */
record Response(String text) {
    static final Response NONE = new Response("");

    Response followedBy(String more) {
        return new Response(text.isEmpty() ? more : text + more);
    }

    boolean isWhole() {
        int endOfHead = text.indexOf("\r\n\r\n");
        if (endOfHead < 0) {
            return false;
        }
        // Spring MVC sends JSON in chunks, and JSON holds nothing that looks like the last one.
        return text.contains("\r\nTransfer-Encoding: chunked")
                ? text.endsWith("\r\n0\r\n\r\n")
                : text.length() >= endOfHead + 4 + Integer.parseInt(header("\r\nContent-Length: "));
    }

    int status() {
        return Integer.parseInt(text, 9, 12, 10);
    }

    String location() {
        return header("\r\nLocation: ");
    }

    boolean isFinal() {
        return text.contains("\"final\":true");
    }

    /** By default Tomcat ends a connection after 100 requests, whatever their status. */
    boolean endsConnection() {
        return text.contains("\r\nConnection: close");
    }

    private String header(String start) {
        int at = text.indexOf(start);
        Assert.state(at >= 0, () -> "An answer lacks the header " + start.strip());
        return text.substring(at + start.length(), text.indexOf('\r', at + start.length()));
    }
}
