package dev.zipper.audit;

import dev.zipper.protocol.Finding;
import java.util.Map;

/**
 * What an audit found.
 *
 * @param damage only the kinds that were found
 * @param dates how many of the ledger's counts were checked
 */
public record Verdict(long inWarehouse, long inChain, long dates, Map<Damage, Finding> damage) {
    public boolean sound() {
        return damage.isEmpty();
    }
}
