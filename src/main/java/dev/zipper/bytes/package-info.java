/** Avro's binary encodings of numbers and byte strings, read and written in place. Zipper's own formats use them too. */
package dev.zipper.bytes;
