package dev.zipper.client;

/** What must be up for a wait to end well. Each includes those before it. */
enum Needs {
    NOTHING,
    /** A processor, even one that has stopped the table. */
    SERVICE,
    /** A processor that works on the table. */
    WORKING_SERVICE,
    /** The sink too, if there is a warehouse. */
    SINK;

    boolean includes(Needs other) {
        return compareTo(other) >= 0;
    }
}
