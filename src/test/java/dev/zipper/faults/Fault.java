package dev.zipper.faults;

/** The kinds of fault. Those of one lane follow each other, and the lanes run side by side. */
enum Fault {
    KILL_WHILE_MATCHING(Lane.INSTANCES, 2),
    KILL_WHILE_COUNTING(Lane.INSTANCES, 2),
    KILL_WHILE_APPLYING(Lane.INSTANCES, 2),
    KILL_WHILE_COMMITTING(Lane.INSTANCES, 2),
    KILL_WHILE_RESTORING(Lane.INSTANCES, 1),
    STATE_FOLDER_LOST(Lane.INSTANCES, 2),
    /** A third instance joins; if there are three, one leaves instead. */
    INSTANCE_JOINS(Lane.INSTANCES, 2),
    INSTANCE_LEAVES(Lane.INSTANCES, 2),
    FROZEN_UNTIL_TASKS_MOVED(Lane.INSTANCES, 2),
    BROKER_KILLED(Lane.KAFKA, 2),
    CONNECT_KILLED(Lane.KAFKA, 2),
    REGISTRY_KILLED(Lane.STORES, 6),
    DATABASE_KILLED(Lane.STORES, 7),
    LOAD_KILLED(Lane.UPSTREAM, 5),
    /** Every state folder and the warehouse table are rebuilt from topics that have been compacted. */
    RESTORE_AFTER_COMPACTION(Lane.ALONE, 0),
    LOCAL_KILLED(Lane.ALONE, 0);

    enum Lane {
        INSTANCES,
        KAFKA,
        STORES,
        UPSTREAM,
        ALONE
    }

    final Lane lane;

    /** How often it comes in a round of the long run. */
    final int perRound;

    Fault(Lane lane, int perRound) {
        this.lane = lane;
        this.perRound = perRound;
    }
}
