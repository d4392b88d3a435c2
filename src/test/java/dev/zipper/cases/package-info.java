/**
 * What users can rely on, told as short stories: snapshots go in, and a chain or a hold comes out. {@link
 * dev.zipper.cases.Sending} has the notation.
 */
package dev.zipper.cases;
