/**
 * The warehouse's tables: their DDL, and the queries that read them. Only the sink writes their rows. What is
 * particular to a database is in {@code Postgres} and {@code PostgresTypes}.
 */
package dev.zipper.warehouse;
