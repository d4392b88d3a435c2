package dev.zipper.config;

import dev.zipper.column.Database;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The database that holds the zipper tables. */
public record WarehouseSettings(
        String url, @Nullable String user, @Nullable String password) {
    /** MariaDB's driver speaks to MySQL too, and its licence lets it be shipped. */
    public static String forDriver(String url) {
        return url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }

    public WarehouseSettings {
        url = forDriver(url);
    }

    /** The login, as drivers take it. */
    public Properties credentials() {
        Properties properties = new Properties();
        if (user != null) {
            properties.setProperty("user", user);
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        return properties;
    }

    public Database database() {
        return url.startsWith("jdbc:mariadb:")
                ? Database.MYSQL
                : url.startsWith("jdbc:oracle:") ? Database.ORACLE : Database.POSTGRESQL;
    }

    /** Leaves out the URL and the password. */
    @Override
    public String toString() {
        return "WarehouseSettings[" + user + "]";
    }
}
