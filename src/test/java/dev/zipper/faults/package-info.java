/** Real processes, harmed on a seeded schedule while snapshots flow, and the warehouse then held against a naive replay. */
package dev.zipper.faults;
