/** Holds a warehouse table against the chain topic and the ledger, and has what differs repaired. */
package dev.zipper.audit;
