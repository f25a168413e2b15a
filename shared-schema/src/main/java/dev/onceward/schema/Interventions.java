package dev.onceward.schema;

import java.util.UUID;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/**
 * What a person can do to a command. Each call commits by itself, and says whether the command was in a state for it.
 * This is the part of the store that the test kit hands to users.
 */
public interface Interventions {
    /** The code of a cancelled command's problem. */
    String CANCELLED_CODE = "cancelled";

    /** Who intervenes, and why. Both are stored, with the time. */
    record Signature(String operator, String reason) {
        public Signature {
            Assert.hasText(operator, "An intervention needs the operator's name");
            Assert.hasText(reason, "An intervention needs a reason");
        }
    }

    /** Rejects a command that has had no effect, for its caller. One that was prepared ends once it has been settled. */
    boolean cancel(UUID id);

    /** The same, for an operator. */
    boolean reject(UUID id, Signature by);

    /** Gives a fresh set of attempts to a command that waits for an operator, or backs off. A doubt stays. */
    boolean retry(UUID id, Signature by);

    /** The verdict that the provider acted, with what it would have answered. */
    boolean happened(UUID id, JsonNode answer, Signature by);

    /** The verdict that the provider did not act, and that the command is to be rejected. */
    boolean didNotHappen(UUID id, Signature by);

    /** The verdict that the provider did not act, and may be called once more. */
    boolean sendAgain(UUID id, Signature by);

    /** Notes that a person has dealt with a loss of commits, or with evidence that contradicts a command's record. */
    boolean acknowledge(UUID id, Signature by);
}
