/** The commands: their arguments, their output and their exit statuses. The work is done elsewhere. */
package dev.zipper.cli;
