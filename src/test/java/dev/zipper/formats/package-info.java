/** Holds every stored format against the files in {@code src/test/resources/golden}. */
package dev.zipper.formats;
