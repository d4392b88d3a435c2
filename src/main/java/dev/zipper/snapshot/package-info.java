/**
 * The coordinator's decisions: when a snapshot is counted, whether it is let in, and what the ledger says. It is a state
 * machine with no clock and no I/O of its own. {@link dev.zipper.snapshot.Coordinator} is the way in.
 */
package dev.zipper.snapshot;
