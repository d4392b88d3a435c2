/** The read-only HTTP side of the processor: its status page, JSON, metrics and probes. */
@NullMarked
package dev.zipper.web;

import org.jspecify.annotations.NullMarked;
