/** Adopts an existing history table: sorts its rows by key, tidies their intervals, and publishes them as one snapshot. */
package dev.zipper.past;
