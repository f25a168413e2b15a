package dev.onceward.bench.lab;

import dev.onceward.bench.load.Tally;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Compares the orders that a system stored with those that its answers promised.
 *
 * @param unexpected the count of each status that should not have come
 */
public record OrderAudit(String system, Orders promised, Orders written, Map<Integer, Long> unexpected) {

    /** How many orders there are, under how many keys, and with how many items. */
    public record Orders(long count, long keys, long items) {
        static final Orders NONE = new Orders(0, 0, 0);

        static Orders in(Tables tables) {
            return new Orders(
                    tables.count("select count(*) from orders"),
                    tables.count("select count(*) from (select distinct external_key from orders) as keys"),
                    tables.count("select count(*) from order_items"));
        }

        Orders plus(Tally tally) {
            return new Orders(count + tally.orders(), keys + tally.orders(), items + tally.items());
        }
    }

    public OrderAudit {
        unexpected = new TreeMap<>(unexpected);
    }

    public boolean isSound() {
        return rowsAgree() && unexpected.isEmpty();
    }

    public boolean rowsAgree() {
        return promised.equals(written);
    }

    /** The same, for a load that the system was free to refuse. */
    public OrderAudit allowingRefusals() {
        return new OrderAudit(system, promised, written, Map.of());
    }

    public String sentence() {
        return String.format(
                Locale.ROOT,
                "%s promised %,d orders with %,d items, and wrote %s.%s",
                system,
                promised.count(),
                promised.items(),
                rowsAgree()
                        ? "each once"
                        : String.format(
                                Locale.ROOT,
                                "%,d under %,d keys with %,d items",
                                written.count(),
                                written.keys(),
                                written.items()),
                unexpected.isEmpty() ? "" : " Its unexpected answers, by status: " + unexpected + ".");
    }
}
