package dev.onceward.testkit;

import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.Dispatcher;
import java.util.List;
import org.springframework.context.annotation.Primary;

/** Publishes nothing, as a test delivers by hand. */
@Primary
final class TestDispatcher implements Dispatcher {
    @Override
    public void dispatch(List<CommandMessage> messages) {}
}
