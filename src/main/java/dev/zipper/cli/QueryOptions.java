package dev.zipper.cli;

import dev.zipper.config.Secrets;
import dev.zipper.source.Query;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options that name a database and a query. */
final class QueryOptions {
    @Option(
            names = "--from",
            required = true,
            paramLabel = "JDBC_URL",
            description = "A database, with its login. It may hold $${env:NAME} and $${file:PATH}.")
    private String url;

    @Option(names = "--query", required = true, paramLabel = "SQL", description = "Selects the rows.")
    String sql;

    Query connect() {
        return new Query(new Secrets(System.getenv(), Path.of("")).fill(url));
    }
}
