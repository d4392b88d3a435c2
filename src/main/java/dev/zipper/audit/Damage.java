package dev.zipper.audit;

/** What can be wrong with a warehouse table. */
public enum Damage {
    MISSING("missing rows"),
    EXTRA("extra rows"),
    ALTERED("altered rows"),
    OVERLAP("overlaps"),
    TWO_OPEN("keys with two open versions"),
    MISCOUNT("dates whose rows the ledger counts otherwise");

    private final String heading;

    Damage(String heading) {
        this.heading = heading;
    }

    public String heading() {
        return heading;
    }
}
