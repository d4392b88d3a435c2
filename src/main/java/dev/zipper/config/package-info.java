/** Reads {@code zipper.yaml} into checked settings. */
package dev.zipper.config;
