package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import dev.millrace.flow.model.Node;
import java.util.List;
import java.util.stream.Stream;

/** NiFi's JDBC pools, which differ mainly in what they call their properties. */
final class PoolTypes {
    static final List<Mapping> ALL = Stream.of(
                    "DBCPConnectionPool",
                    "HikariCPConnectionPool",
                    "HadoopDBCPConnectionPool",
                    "HiveConnectionPool",
                    "Hive_1_1ConnectionPool",
                    "Hive3ConnectionPool")
            .map(type -> new Mapping(type, "ConnectionPool", Role.POOL, PoolTypes::pool))
            .toList();

    private static final String SENSITIVE = "SENSITIVE.";

    private PoolTypes() {}

    private static void pool(Component c) {
        c.property("Database Connection URL", "hikaricp-connection-url", "hive-db-connect-url")
                .required()
                .atStart()
                .to("url");
        c.property("Database Driver Class Name", "hikaricp-driver-classname")
                .atStart()
                .to("driver");
        c.property("Database Driver Locations", "hikaricp-driver-locations", "Database Driver Jar Url")
                .atStart()
                .to("driver-location");
        Property user = c.property("Database User", "hikaricp-username", "hive-db-user");
        user.atStart().to("user");
        Property password = c.property("Password", "hikaricp-password", "hive-db-password");
        if (user.isSet() || password.isSet()) {
            password.toSecret("password");
        }
        c.property("Password Source").oneOf("PASSWORD");
        KerberosTypes.login(c, "kerberos");
        c.property("Max Total Connections", "hikaricp-max-total-conns", "hive-max-total-connections")
                .unless("-1")
                .atStart()
                .to("max-connections");
        c.property("Validation Query", "Validation-query", "hikaricp-validation-query")
                .atStart()
                .to("validation-query");
        c.property("Database Password Provider").refuse("Give the password as a parameter.");
        c.property("Hadoop Configuration Resources", "hadoop-config-resources", "hive-config-resources")
                .notApplied("the URL must say all that the driver needs.");
        tuning(c);
        List<Property> secrets = c.dynamicOrSensitive(SENSITIVE);
        List<Property> all =
                Stream.concat(secrets.stream(), c.dynamic("").stream()).toList();
        c.setEach("properties", all, property -> secrets.contains(property) ? property.secret() : forDriver(property));
    }

    static void tuning(Component c) {
        c.superseded("Max Wait Time", "hikaricp-max-wait-time", "hive-max-wait-time");
        c.superseded("Minimum Idle Connections", "dbcp-min-idle-conns", "hikaricp-min-idle-conns");
        c.superseded("Maximum Idle Connections", "dbcp-max-idle-conns");
        c.superseded("Maximum Connection Lifetime", "Max Connection Lifetime");
        c.superseded("dbcp-max-conn-lifetime", "hikaricp-max-conn-lifetime");
        c.superseded("Time Between Eviction Runs", "dbcp-time-between-eviction-runs");
        c.superseded("Minimum Evictable Idle Time", "dbcp-min-evictable-idle-time");
        c.superseded("Soft Minimum Evictable Idle Time", "dbcp-soft-min-evictable-idle-time");
    }

    private static Node forDriver(Property property) {
        return property.atStart().constant();
    }
}
