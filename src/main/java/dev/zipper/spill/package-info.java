/** Sorts more rows than memory holds, in a temporary folder. */
package dev.zipper.spill;
