/** The JDBC sink connectors that carry each chain topic to the warehouse: their settings, state and progress. */
package dev.zipper.sink;
