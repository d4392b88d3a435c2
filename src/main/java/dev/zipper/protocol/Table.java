package dev.zipper.protocol;

import dev.zipper.column.ChainShape;
import dev.zipper.column.Roles;

/** What the processor needs to know of a table's settings. */
public record Table(String name, Roles roles, ChainShape shape, Rules rules) {}
