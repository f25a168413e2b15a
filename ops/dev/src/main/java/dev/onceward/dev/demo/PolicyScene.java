package dev.onceward.dev.demo;

import dev.onceward.dev.insurer.InsurerSimulator;
import dev.onceward.dev.insurer.Ledger;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Patience;
import java.time.Duration;
import java.util.List;

/** What happens when the reply of an external service is lost. */
record PolicyScene(Narrator narrator, ApiClient client, DatabaseAddress database, InsurerSimulator insurer) {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    void loseTheReply() {
        narrator.scene("The insurer issues a policy, and its reply is lost");
        ApiClient waiting = client.waiting(25);
        String customer = waiting.post("/customers", "c", "{\"name\":\"Ada\",\"nationalId\":\"1\"}")
                .text("/customerId");
        String quote = waiting.post("/quotes", "q", "{\"customerId\":\"" + customer + "\",\"branch\":\"casco\"}")
                .text("/quoteId");
        insurer.next("/policies", Mischief.ACT_SLOWLY_AND_DROP_REPLY);
        Reply accepted = client.post("/policies", "p", "{\"quoteId\":\"" + quote + "\"}");
        Patience.until(
                "the doubt",
                PATIENCE,
                () -> client.get(accepted.location()).text("/state").equals("awaiting_verification"));
        narrator.step(
                "it is awaiting_verification; the insurer is asked, not called again",
                () -> waiting.get(accepted.location()));

        Reply status = client.get(accepted.location());
        String number = status.text("/result/policyNumber");
        List<String> issued = insurer.ledger().entries(accepted.commandId()).stream()
                .map(Ledger.Entry::number)
                .toList();
        long ours = database.count("select count(*) from policies where policy_number = ?", number);
        narrator.check(
                issued.equals(List.of(number)) && ours == 1,
                "%s: the look-up found %s; the insurer has issued %d, and we hold %d",
                status.text("/state"),
                number,
                issued.size(),
                ours);
    }
}
