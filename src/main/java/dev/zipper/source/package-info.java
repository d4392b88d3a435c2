/** Turns users' files and queries into dated Avro rows: reads them as people save them, and converts values exactly. */
package dev.zipper.source;
