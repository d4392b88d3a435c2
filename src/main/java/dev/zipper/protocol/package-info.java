/** What travels on a table's topics besides rows: manifests, decisions, commands, reports and ledger entries. */
package dev.zipper.protocol;
