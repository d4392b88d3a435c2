package dev.zipper.config;

import dev.zipper.column.Database;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The database that holds the zipper tables. */
public record WarehouseSettings(
        String url, @Nullable String user, @Nullable String password) {
    private static final Pattern PLAIN_LOOPBACK = Pattern.compile(
            "(?is)jdbc:mariadb://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?/(?!.*[?&](sslMode|useSsl)=).*");

    /** MariaDB's driver speaks to MySQL too, and its licence lets it be shipped. It insists on TLS unless it is told otherwise, and a server on this machine seldom has any. */
    public static String forDriver(String given) {
        String url = given.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        return PLAIN_LOOPBACK.matcher(url).matches() ? withOptions(url, "sslMode=disable") : url;
    }

    public static String withOptions(String url, String options) {
        return url + (url.contains("?") ? "&" : "?") + options;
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
