package dev.zipper.client;

/**
 * How far a load has come. The figures cover all its files, and bytes are counted as on disk.
 * @param source the one being read
 * @param bytesInAll 0 if it is not known
 */
public record LoadProgress(String source, long records, long bytesRead, long bytesInAll) {}
