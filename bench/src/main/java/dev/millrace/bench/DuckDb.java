package dev.millrace.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** An embedded DuckDB that fetches nothing. */
final class DuckDb {
    private DuckDb() {}

    static Connection connect() throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", offline);
    }

    static String quoted(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
