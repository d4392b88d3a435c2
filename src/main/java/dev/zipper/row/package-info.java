/** Avro rows, read in place: their keys, fingerprints and values, comparison by meaning, and the chain's records. */
package dev.zipper.row;
