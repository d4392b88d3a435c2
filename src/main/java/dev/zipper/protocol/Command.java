package dev.zipper.protocol;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.zipper.column.Catalog;
import dev.zipper.history.Edit;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the coordinator tells every partition, through the inbox. A partition carries them out one by one, in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Command.Count.class),
    @JsonSubTypes.Type(Command.Apply.class),
    @JsonSubTypes.Type(Command.Drop.class),
    @JsonSubTypes.Type(Command.Repair.class),
    @JsonSubTypes.Type(Command.Reset.class)
})
public sealed interface Command {
    /**
     * Freezes the rows that a run has so far, and reports what they would do. Rows that come later stay apart until the
     * next count.
     *
     * @param edit null to count the records only
     * @param again false to guess that any two stored rows of a key differ, which saves reading them. True to count the
     *     same frozen rows once more, with no guess
     */
    record Count(Run run, @Nullable Edit edit, Catalog catalog, boolean again) implements Command {}

    /**
     * Makes a run's frozen rows part of the history, or retracts a date.
     *
     * @param change counts the table's applications, from 1
     * @param run null for a retraction
     * @param lastDate the latest accepted date afterwards, or null
     */
    record Apply(
            long change,
            @Nullable Run run,
            Edit edit,
            @Nullable LocalDate lastDate,
            Meaning meaning,
            SchemaIds schemaIds)
            implements Command {}

    /** Forgets a run's frozen rows. */
    record Drop(Run run) implements Command {}

    /** Carries out {@link Control.Repair}, which counts as an application. Each partition takes its own keys. */
    record Repair(long change, List<String> keys, Meaning meaning, SchemaIds schemaIds) implements Command {}

    /** Forgets everything, commands that are under way included, and never reads the snapshot topic before the offsets. */
    record Reset(int epoch, List<Long> offsets) implements Command {}
}
