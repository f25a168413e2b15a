package dev.onceward.orders;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Outcome;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Places any number of orders with one statement. */
public final class CreateOrderHandler implements BatchHandler<CreateOrder, Order> {
    private static final String INSERT = """
            with items as (
              insert into order_items (order_id, line, sku, quantity)
              select unnest(?::uuid[]), unnest(?::int[]), unnest(?::text[]), unnest(?::int[])
            ), placed as (
              insert into orders (id, tenant, customer_id, external_key)
              select unnest(?::uuid[]), unnest(?::text[]), unnest(?::text[]), unnest(?::text[])
            )
            select now()
            """;

    private record Placement(UUID orderId, Command<CreateOrder> command) {}

    private record Line(UUID orderId, int number, Item item) {}

    private final NoArgGenerator orderIds = Generators.timeBasedEpochGenerator();
    private final JdbcClient jdbc;

    public CreateOrderHandler(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public CommandType<CreateOrder, Order> type() {
        return CreateOrder.TYPE;
    }

    @Override
    public Map<UUID, Outcome<Order>> handle(List<Command<CreateOrder>> commands) {
        List<Placement> placements = commands.stream()
                .map(command -> new Placement(orderIds.generate(), command))
                .toList();
        Instant createdAt = insert(placements);
        Map<UUID, Outcome<Order>> outcomes = new HashMap<>();
        for (Placement placement : placements) {
            CreateOrder request = placement.command().payload();
            var order = new Order(placement.orderId(), request.customerId(), request.items(), createdAt);
            outcomes.put(placement.command().id(), Outcome.succeeded(order));
        }
        return outcomes;
    }

    private Instant insert(List<Placement> orders) {
        List<Line> lines = orders.stream().flatMap(CreateOrderHandler::lines).toList();
        return jdbc.sql(INSERT)
                .param(texts(lines, line -> line.orderId().toString()))
                .param(lines.stream().mapToInt(Line::number).toArray())
                .param(texts(lines, line -> line.item().sku()))
                .param(lines.stream().mapToInt(line -> line.item().quantity()).toArray())
                .param(texts(orders, order -> order.orderId().toString()))
                .param(texts(orders, order -> order.command().caller().tenant()))
                .param(texts(orders, order -> order.command().payload().customerId()))
                .param(texts(orders, order -> order.command().key()))
                .query(OffsetDateTime.class)
                .single()
                .toInstant();
    }

    private static Stream<Line> lines(Placement order) {
        List<Item> items = order.command().payload().items();
        return IntStream.range(0, items.size()).mapToObj(i -> new Line(order.orderId(), i + 1, items.get(i)));
    }

    private static <T> String[] texts(List<T> rows, Function<T, String> column) {
        return rows.stream().map(column).toArray(String[]::new);
    }
}
