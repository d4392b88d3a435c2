package dev.zipper.snapshot;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;

/**
 * Something that the coordinator will do once the barrier has passed. Jobs are done one at a time, in order.
 *
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({@JsonSubTypes.Type(Job.Asked.class), @JsonSubTypes.Type(Job.Due.class)})
sealed interface Job {
    /** Its place among all jobs, from 1. */
    long order();

    /** A manifest or a decision from the control topic. */
    record Asked(long order, long offset, Control control) implements Job {}

    /**
     * A job of the coordinator's own.
     *
     * @param round the first barrier that begins after it
     * @param activeAt the snapshot's last activity when it fell due; later activity calls off a seal or an abandonment
     */
    record Due(long order, long round, Reason reason, Run run, long snapshot, long activeAt) implements Job {}

    /** Why a job falls due. */
    enum Reason {
        /** A short snapshot has had enough rows since. */
        RECOUNT,
        SEAL,
        ABANDON,
        /** An import has covered its date. */
        SUPERSEDED
    }
}
