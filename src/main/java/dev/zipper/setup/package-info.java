/** Creates what each table needs outside Zipper: its topics, its warehouse table and its sink connector. */
package dev.zipper.setup;
