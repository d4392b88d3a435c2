package dev.zipper.stream;

import dev.zipper.partition.Batch;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Table;
import dev.zipper.protocol.Topics;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/**
 * What a table's topology is given by the process that runs it.
 *
 * @param layouts looks schemas up, waiting a short while at most
 * @param logs asks the broker about a partition of the snapshot topic; it throws a problem if there is no answer
 * @param errands is told, again and again, which errands should be under way
 */
public record Wiring(
        Table table,
        Topics topics,
        int partitions,
        boolean hasWarehouse,
        LayoutLookup layouts,
        Function<TopicPartition, Batch.Log> logs,
        Consumer<List<Errand>> errands,
        TableMeters meters) {}
