package dev.onceward.console.access;

import static org.springframework.security.web.context.HttpSessionSecurityContextRepository.SPRING_SECURITY_CONTEXT_KEY;

import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpSessionAttributeListener;
import jakarta.servlet.http.HttpSessionBindingEvent;
import jakarta.servlet.http.HttpSessionEvent;
import jakarta.servlet.http.HttpSessionListener;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Bounds the number of sessions that have not signed in, which anyone can make, and the age of those that have. */
@Component
final class Sessions implements HttpSessionListener, HttpSessionAttributeListener {
    private static final int MAX_ANONYMOUS = 500;
    private static final String ENDS_AT = Sessions.class.getName();

    private final AccessSettings settings;
    private final Set<HttpSession> anonymous = new LinkedHashSet<>();

    Sessions(AccessSettings settings) {
        this.settings = settings;
    }

    void endIfOld(@Nullable HttpSession session) {
        if (session != null
                && session.getAttribute(ENDS_AT) instanceof Instant end
                && Instant.now().isAfter(end)) {
            end(session);
        }
    }

    @Override
    public void sessionCreated(HttpSessionEvent event) {
        HttpSession displaced = admit(event.getSession());
        if (displaced != null) {
            end(displaced);
        }
    }

    @Override
    public void sessionDestroyed(HttpSessionEvent event) {
        forget(event.getSession());
    }

    @Override
    public void attributeAdded(HttpSessionBindingEvent event) {
        if (event.getName().equals(SPRING_SECURITY_CONTEXT_KEY)) {
            forget(event.getSession());
            event.getSession().setAttribute(ENDS_AT, Instant.now().plus(settings.sessionLifetime()));
        }
    }

    @Override
    public void attributeReplaced(HttpSessionBindingEvent event) {
        attributeAdded(event);
    }

    private synchronized @Nullable HttpSession admit(HttpSession session) {
        anonymous.add(session);
        if (anonymous.size() <= MAX_ANONYMOUS) {
            return null;
        }
        HttpSession oldest = anonymous.iterator().next();
        anonymous.remove(oldest);
        return oldest;
    }

    private synchronized void forget(HttpSession session) {
        anonymous.remove(session);
    }

    private static void end(HttpSession session) {
        try {
            session.invalidate();
        } catch (IllegalStateException alreadyEnded) {
            // Another request or the idle timeout has already invalidated it.
        }
    }
}
