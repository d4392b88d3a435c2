package dev.zipper.client;

import java.nio.file.Path;

/**
 * How far a load has come. The figures cover all its files, and bytes are counted as on disk.
 *
 * @param file the one being read
 */
public record LoadProgress(Path file, long records, long bytesRead, long bytesInAll) {}
