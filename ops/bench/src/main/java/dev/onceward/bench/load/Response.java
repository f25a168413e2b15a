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
        return endOfHead >= 0 && text.length() >= endOfHead + 4 + Integer.parseInt(header("\r\nContent-Length: "));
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

    boolean endsConnection() {
        return status() >= 400 && text.contains("\r\nConnection: close");
    }

    private String header(String start) {
        int at = text.indexOf(start);
        Assert.state(at >= 0, () -> "An answer lacks the header " + start.strip());
        return text.substring(at + start.length(), text.indexOf('\r', at + start.length()));
    }
}
