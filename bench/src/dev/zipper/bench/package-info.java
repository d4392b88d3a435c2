/** Times Zipper and its alternatives on the same generated rows, and checks each one's result. */
package dev.zipper.bench;
