/** Turns users' files into dated Avro rows: finds them, reads them as people save them, and converts values exactly. */
package dev.zipper.source;
