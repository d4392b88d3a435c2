/** Timelines, versions and the one rule: the chain is what replaying the accepted snapshots in date order gives. */
package dev.zipper.history;
