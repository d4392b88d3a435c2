/** Errors that users read, and the exit status of each. */
package dev.zipper.problem;
