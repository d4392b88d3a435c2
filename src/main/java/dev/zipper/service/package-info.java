/** The always-on process: it keeps each table's Kafka Streams application running, and runs the coordinators' errands. */
package dev.zipper.service;
