package dev.onceward.dev.chaos;

import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.dev.faults.Standby;
import dev.onceward.dev.insurer.InsurerSimulator;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.CommandTopic;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Postgres;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;

/** The installation under test: two APIs, two processors, PostgreSQL and Kafka, with proxies between them. */
final class Rig implements AutoCloseable {
    final Guarantee offsetsWait = new Guarantee("No offset passes a message that the database has not seen");
    final Guarantee servicesSurvive = new Guarantee("No service ends unless it is killed");
    final Guarantee lossesAreNoticed = new Guarantee("A failover raises the alarm if, and only if, it lost commits");
    final Guarantee othersAreAnswered = new Guarantee("Stalled clients keep no other from an answer");
    final Excuses excuses = new Excuses();

    final List<JavaProcess> brokers;
    final CommandTopic topic;
    final FaultProxy databaseProxy;
    final List<Service> apis;
    final List<FaultProxy> apiProxies;
    final List<Service> processors;
    final LocalIssuer issuer;
    final InsurerSimulator insurer = new InsurerSimulator();

    private final Stack stack;
    private final Random whims;
    private volatile Postgres postgres;

    Rig(Stack stack, int brokerCount, long seed) {
        this.stack = stack;
        whims = new Random(seed);
        letInsurerBeItself();
        KafkaCluster kafka = stack.startKafka(brokerCount);
        brokers = kafka.brokers();
        postgres = stack.startPostgres();
        issuer = stack.issuer();
        databaseProxy = new FaultProxy(postgres.address().socket());
        Launch launch = Launch.on(postgres.address(), kafka.bootstrapServers())
                .atDatabasePort(databaseProxy.port())
                .withJvm("-Xmx256m")
                .with(InsurerSimulator.SETTING, insurer.address());
        apis = List.of(stack.startApi(launch), stack.startApi(launch));
        processors = List.of(stack.startProcessor(launch), stack.startProcessor(launch));
        apiProxies = apis.stream()
                .map(api -> new FaultProxy(Ports.address(api.port())))
                .toList();
        kafka.awaitReady();
        topic = CommandTopic.usual(kafka.bootstrapServers());
        services().forEach(Service::awaitReady);
    }

    /** One request in twenty goes wrong in some way. Hanging is rarer, as it keeps a worker for seconds. */
    void letInsurerBeItself() {
        Mischief[] all = Mischief.values();
        insurer.usually(
                () -> {
                    Mischief mischief = whims.nextInt(20) == 0 ? all[whims.nextInt(all.length)] : Mischief.NONE;
                    return mischief == Mischief.HANG && whims.nextBoolean() ? Mischief.DROP_REQUEST : mischief;
                },
                Duration.ofMillis(5));
    }

    Postgres postgres() {
        return postgres;
    }

    Standby startStandby() {
        return new Standby(postgres, stack);
    }

    /** Points the services' database proxy at a new primary. */
    void switchTo(Postgres primary) {
        postgres = primary;
        databaseProxy.retarget(primary.address().socket());
        databaseProxy.mend();
    }

    List<Guarantee> guarantees() {
        return List.of(offsetsWait, servicesSurvive, lossesAreNoticed, othersAreAnswered);
    }

    DatabaseAddress database() {
        return postgres.address();
    }

    /** Waits until it is ready, because a service exits if the next fault takes the database down while it starts. */
    void restart(Service service) {
        service.start();
        service.awaitReady();
    }

    /** Restarts exited processes. A broker may exit after a long pause; an exit of one of our services is a breach. */
    void restartWhatHasEnded() {
        brokers.forEach(JavaProcess::start);
        services().stream().filter(service -> !service.isAlive()).forEach(service -> {
            servicesSurvive.check(false, () -> "the one at " + service.managementAddress());
            service.start();
        });
    }

    List<Service> services() {
        return Stream.concat(apis.stream(), processors.stream()).toList();
    }

    /** Retries the action, because admin requests fail while Kafka is recovering. */
    void onTopic(Consumer<CommandTopic> action) {
        Patience.until("Kafka to take an operator's request", Duration.ofMinutes(2), () -> {
            try {
                action.accept(topic);
                return true;
            } catch (IllegalStateException | KafkaException e) {
                brokers.forEach(JavaProcess::start);
                return false;
            }
        });
    }

    @Override
    public void close() {
        apiProxies.forEach(FaultProxy::close);
        topic.close();
        insurer.close();
    }
}
