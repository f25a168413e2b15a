package dev.onceward.embedded;

import kafka.Kafka;
import kafka.tools.StorageTool;

/** The main class of a broker's process. It formats the data folder first, which spares the start of a second JVM. */
public final class Broker {

    private Broker() {}

    /** Takes the settings file and the cluster's id. */
    public static void main(String[] arguments) {
        String[] format = {"format", "--ignore-formatted", "--config", arguments[0], "--cluster-id", arguments[1]};
        StorageTool.execute(format, System.out);
        Kafka.main(new String[] {arguments[0]});
    }
}
