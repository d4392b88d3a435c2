package dev.zipper.audit;

/**
 * What an audit found.
 *
 * @param damage only the kinds that were found
 * @param dates how many of the ledger's counts were checked
 */
public record Verdict(long inWarehouse, long inChain, long dates, Map<Damage, Finding> damage) {
    public boolean sound() { return damage.isEmpty(); }
}
