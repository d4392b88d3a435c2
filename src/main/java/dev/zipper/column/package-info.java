/** A table's columns: their names, types and roles, how they may evolve, and the shape of the chain. */
package dev.zipper.column;
