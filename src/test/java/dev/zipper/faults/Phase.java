package dev.zipper.faults;

import java.util.Arrays;
import java.util.List;

/** What a processor is doing, as the stacks of its threads show it. */
enum Phase {
    MATCHING("dev.zipper.partition.Partition.receive", "dev.zipper.partition.Partition.unpack"),
    COUNTING("dev.zipper.partition.Counting."),
    APPLYING("dev.zipper.partition.Applying."),
    /** From a transaction's last records to the stores' own commit. */
    COMMITTING(
            "org.apache.kafka.streams.processor.internals.StreamsProducer.commitTransaction",
            "org.apache.kafka.streams.processor.internals.StreamTask.postCommit"),
    /** Writing a changelog's records to a store, for a standby or for a task that is about to run. */
    RESTORING("org.apache.kafka.streams.processor.internals.ProcessorStateManager.restore");

    /** Those of a task that is active. */
    static final List<Phase> AT_WORK = List.of(APPLYING, COUNTING, MATCHING, COMMITTING);

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> methods;

    Phase(String... methods) {
        this.methods = List.of(methods);
    }

    boolean showsIn(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .anyMatch(method -> methods.stream().anyMatch(method::startsWith));
    }
}
