/** Writes one state of a chain as a file, for warehouses that a JDBC sink cannot load. */
@NullMarked
package dev.zipper.export;

import org.jspecify.annotations.NullMarked;
