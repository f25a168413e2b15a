package dev.onceward.dev.chaos;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.dev.faults.StalledClients;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.CommandTopic;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Server;
import dev.onceward.embedded.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.springframework.util.Assert;

/** The faults that a chaos run injects. Each lasts for a while and is then undone. */
enum Fault {
    KILL_API("kill -9 an API"),
    KILL_PROCESSOR("kill -9 a processor"),
    KILL_POSTGRES("kill -9 PostgreSQL"),
    KILL_BROKER("kill -9 a broker"),
    FREEZE_API("SIGSTOP an API"),
    FREEZE_PROCESSOR("SIGSTOP a processor"),
    FREEZE_POSTGRES("SIGSTOP PostgreSQL"),
    FREEZE_BROKER("SIGSTOP a broker"),
    CUT_CLIENTS("Cut the clients' connections"),
    CUT_DATABASE("Cut the connections to PostgreSQL"),
    STALL_CLIENTS("Stall the clients' connections"),
    STALL_DATABASE("Stall the connections to PostgreSQL"),
    LOSE_INTAKE_ACKNOWLEDGEMENT("Lose the acknowledgement of an API's commit"),
    LOSE_OUTCOME_ACKNOWLEDGEMENT("Lose the acknowledgement of a processor's commit"),
    REBALANCE("Force a rebalance"),
    REWIND_OFFSETS("Reset the offsets to the start"),
    SKIP_OFFSETS("Reset the offsets to the end"),
    DELETE_TOPIC("Delete the topic"),
    STOP_INSURER("Take the insurer down"),
    HANG_INSURER("Make the insurer hang"),
    SYNCHRONOUS_FAILOVER("Stall a synchronous standby, then promote it"),
    ASYNCHRONOUS_FAILOVER("Promote an asynchronous standby that lags"),
    READ_ONLY_DATABASE("Make PostgreSQL read-only"),
    CROWD_API("Open 2,000 connections to an API that stall");

    private static final Duration CROWDED_ANSWER_TIME = Duration.ofSeconds(10);

    private final String description;

    Fault(String description) {
        this.description = description;
    }

    /** Rounds that each hold every kind of fault once, in random order. */
    static List<Fault> plan(Random random, int count) {
        List<Fault> plan = new ArrayList<>();
        while (plan.size() < count) {
            List<Fault> round = Arrays.asList(values());
            Collections.shuffle(round, random);
            plan.addAll(round);
        }
        return plan.subList(0, count);
    }

    String description() {
        return description;
    }

    /** Calls {@code letLoadIn} just before the fault. Any earlier, the load would end while a standby is starting. */
    void strike(Rig rig, Random random, Runnable letLoadIn) {
        if (this != SYNCHRONOUS_FAILOVER && this != ASYNCHRONOUS_FAILOVER) {
            letLoadIn.run();
        }
        int victim = random.nextInt(2);
        JavaProcess broker = rig.brokers.get(random.nextInt(rig.brokers.size()));
        // Mostly short. One in four is long enough to trigger timeouts and drop a processor from its consumer group.
        Duration time =
                Duration.ofMillis(random.nextInt(4) == 0 ? random.nextInt(4_000, 8_000) : random.nextInt(200, 2_000));
        Runnable pause = () -> Patience.pause(time);
        switch (this) {
            case KILL_API -> killAndRestart(rig, rig.apis.get(victim));
            case KILL_PROCESSOR -> killAndRestart(rig, rig.processors.get(victim));
            case KILL_POSTGRES -> around(rig.postgres()::kill, pause, rig.postgres()::start);
            case KILL_BROKER -> around(broker::kill, pause, broker::start);
            case FREEZE_API -> frozen(rig.apis.get(victim), pause);
            case FREEZE_PROCESSOR -> frozen(rig.processors.get(victim), pause);
            case FREEZE_POSTGRES -> freezeAndProbeOffsets(rig, time);
            case FREEZE_BROKER -> frozen(broker, pause);
            case CUT_CLIENTS -> rig.apiProxies.forEach(FaultProxy::cut);
            case CUT_DATABASE -> rig.databaseProxy.cut();
            case STALL_CLIENTS -> around(rig.apiProxies.get(victim)::stall, pause, rig.apiProxies.get(victim)::mend);
            case STALL_DATABASE -> around(rig.databaseProxy::stall, pause, rig.databaseProxy::mend);
            case LOSE_INTAKE_ACKNOWLEDGEMENT -> loseReply(rig.databaseProxy, Clients.IN_A_REQUEST);
            case LOSE_OUTCOME_ACKNOWLEDGEMENT -> loseReply(rig.databaseProxy, "COMMIT");
            case REBALANCE -> rig.onTopic(CommandTopic::evictMembers);
            case REWIND_OFFSETS -> resetOffsets(rig, OffsetSpec.earliest());
            case SKIP_OFFSETS -> resetOffsets(rig, OffsetSpec.latest());
            case DELETE_TOPIC -> rig.onTopic(CommandTopic::delete);
            case STOP_INSURER -> around(rig.insurer::goDown, pause, rig.insurer::comeBack);
            case HANG_INSURER ->
                around(() -> rig.insurer.usually(() -> Mischief.HANG, Duration.ZERO), pause, rig::letInsurerBeItself);
            case SYNCHRONOUS_FAILOVER -> new Failover(rig).synchronous(rig.startStandby(), letLoadIn);
            case ASYNCHRONOUS_FAILOVER ->
                new Failover(rig).asynchronous(rig.startStandby(), letLoadIn, time.plusSeconds(1));
            case READ_ONLY_DATABASE -> around(() -> setReadOnly(rig, "on"), pause, () -> setReadOnly(rig, "off"));
            case CROWD_API -> crowd(rig, rig.apis.get(victim), pause);
        }
        rig.services().forEach(service -> rig.servicesSurvive.check(service.isAlive(), () -> "after: " + description));
    }

    private static void killAndRestart(Rig rig, Service service) {
        service.kill();
        rig.restart(service);
    }

    private static void setReadOnly(Rig rig, String value) {
        rig.postgres().set("default_transaction_read_only", value);
    }

    private static void crowd(Rig rig, Service api, Runnable meanwhile) {
        String token = rig.issuer.token("crowd", "crowd");
        try (var crowd = new StalledClients(api.port(), token, 2_000, StalledClients.Stall.values())) {
            boolean answered = ApiClient.of(api.address(), token)
                    .send("GET", "/commands?state=parked", null)
                    .orTimeout(CROWDED_ANSWER_TIME.toSeconds(), SECONDS)
                    .handle((reply, failure) -> reply != null)
                    .join();
            rig.othersAreAnswered.check(answered, () -> "none within " + CROWDED_ANSWER_TIME);
            meanwhile.run();
        }
    }

    private static void frozen(Server server, Runnable meanwhile) {
        around(server::freeze, meanwhile, server::thaw);
    }

    private static void around(Runnable strike, Runnable meanwhile, Runnable mend) {
        strike.run();
        try {
            meanwhile.run();
        } finally {
            mend.run();
        }
    }

    // Waits up to 3 s for a matching commit. If none comes, the proxy still drops the reply to the next one.
    private static void loseReply(FaultProxy proxy, String marker) {
        proxy.loseReplyAround(marker);
        for (int i = 0; i < 30 && proxy.isWaitingToLoseReply(); i++) {
            Patience.pause(Duration.ofMillis(100));
        }
    }

    // Kafka resets offsets only for a group without members, so both processors are frozen and evicted first.
    private static void resetOffsets(Rig rig, OffsetSpec to) {
        frozen(
                rig.processors.get(0),
                () -> frozen(
                        rig.processors.get(1),
                        () -> rig.onTopic(topic -> {
                            if (topic.owners() > 0) {
                                topic.evictMembers();
                            }
                            topic.resetOffsets(to);
                        })));
    }

    // The relay would hide an offset that moves too early, so it is looked for here: while the database is frozen, no
    // processor can have dealt with a new message.
    private static void freezeAndProbeOffsets(Rig rig, Duration time) {
        rig.onTopic(
                topic -> Assert.state(topic.owners() > 0 && topic.size() >= topic.lag(), "The group is not settled"));
        frozen(
                rig.postgres(),
                () -> rig.onTopic(topic -> {
                    RecordMetadata probe = topic.write(List.of(topic.messageFor(UUID.randomUUID(), "create-order", 0)))
                            .get(0);
                    long before = topic.committed(0);
                    Patience.pause(time.plusSeconds(1));
                    long after = topic.committed(0);
                    rig.offsetsWait.check(
                            before > probe.offset() + 1 || after <= probe.offset(),
                            () -> "offset " + after + " was committed while message " + probe.offset()
                                    + " had to wait");
                }));
    }
}
