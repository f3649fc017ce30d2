package dev.millrace.processors.jdbc.pool;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Database;
import dev.millrace.api.Service;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Secret;
import dev.millrace.delivery.Kerberos;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A HikariCP pool that starts on first use. */
@Service
@Doc("""
        Lends JDBC connections to one database. The drivers of PostgreSQL, MariaDB, H2 and Hive ship, and Hive's also \
        speaks to Impala. Another one loads from `driver-location` or the extensions folder, in a class loader of its own.

        It connects on first use. While the database is out of reach or refuses the login, the data waits. Passwords, \
        in `password`, `properties` or the URL, appear in no log, error or provenance event.""")
@Example(title = "PostgreSQL", yaml = """
        url: jdbc:postgresql://localhost:5432/shop
        user: etl
        password: change-me""")
@Example(title = "Hive with Kerberos and TLS", yaml = """
        url: jdbc:hive2://hive.example.com:10000/default;principal=hive/_HOST@EXAMPLE.COM;ssl=true
        kerberos: {type: KerberosLogin, principal: etl@EXAMPLE.COM, keytab: /etc/security/keytabs/etl.keytab}""")
public final class ConnectionPool implements Database, AutoCloseable, Connectable {
    public record Settings(
            @Doc("The JDBC URL, with the driver's options, such as those for TLS.")
            JdbcUrl url,

            @Doc("Who logs in.") Optional<String> user,
            @Doc("The user's password.") Optional<Secret> password,

            @Doc("The Kerberos login under which connections are opened.")
            Optional<Kerberos> kerberos,

            @Doc("The driver's class. Without this, the URL decides.")
            Optional<String> driver,

            @Doc("Jars, or folders of jars, that hold the driver. It wins over one that ships.")
            List<String> driverLocation,

            @Doc("Further properties for the driver.") Map<String, Secret> properties,

            @Doc("The most connections that are open at once.") @Default("8") @Min("1")
            int maxConnections,

            @Doc("How long a caller waits for a connection before it backs off.") @Default("30s") @Min("250ms")
            Duration maxWait,

            @Doc("The age at which an idle connection is replaced.") @Default("30m") @Min("30s")
            Duration maxLifetime,

            @Doc("A query that tests a connection, for a driver that cannot do that itself.")
            Optional<String> validationQuery)
            implements Checked {
        @Override
        public void check(Findings findings) {
            String setting = !driverLocation.isEmpty() ? "driver-location" : driver.isPresent() ? "driver" : "url";
            new Drivers(this)
                    .whatIsMissing(findings.extensions())
                    .ifPresent(message -> findings.warning(setting, message));
            if (kerberos.isPresent()
                    && url.scheme().equals("hive2")
                    && !url.reveal().contains(";principal=")) {
                findings.error(
                        "url",
                        "With 'kerberos', the URL must name the server's principal. Add ';principal=hive/_HOST@REALM'.");
            }
        }
    }

    private static final Pattern SECRET_NAME = Pattern.compile("(?i)pass|pwd|secret|token|key|credential");

    private final Settings settings;
    private final Context context;
    private final String address;
    private final List<String> secrets;
    private @Nullable HikariDataSource pool;
    private boolean closed;

    public ConnectionPool(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.address = settings.url().toString();
        List<String> all = new ArrayList<>(settings.url().secrets());
        settings.password().ifPresent(password -> all.add(password.reveal()));
        settings.properties().forEach((name, value) -> {
            if (SECRET_NAME.matcher(name).find()) {
                all.add(value.reveal());
            }
        });
        // The longest first, as one may be part of another.
        this.secrets = all.stream()
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    @Override
    public void tryConnections(Trials trials) {
        trials.attempt("database " + address, () -> {
            try (Connection connection = connection()) {
                return "is " + connection.getMetaData().getDatabaseProductName();
            } catch (SQLException e) {
                throw new UnavailableException(redact(String.valueOf(e.getMessage())));
            }
        });
    }

    @Override
    public Connection connection() throws SQLException {
        try {
            return pool().getConnection();
        } catch (HikariPool.PoolInitializationException e) {
            throw unreachable(Objects.requireNonNullElse(e.getCause(), e).getMessage());
        } catch (SQLTransientConnectionException e) {
            throw unreachable(
                    e.getCause() != null
                            ? e.getCause().getMessage()
                            : "no connection came free within 'max-wait'. Raise 'max-connections' if that goes on.");
        } catch (SQLException e) {
            throw unreachable(e.getMessage());
        }
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public String redact(String text) {
        String redacted = text.replace(settings.url().revealForKerberos(), address)
                .replace(settings.url().reveal(), address);
        for (String secret : secrets) {
            redacted = redacted.replace(secret, "********");
        }
        return redacted;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.close();
        }
    }

    private synchronized HikariDataSource pool() throws SQLException {
        if (closed) {
            throw new SQLException("its pool has been closed.");
        }
        if (pool == null) {
            HikariConfig config = new HikariConfig();
            config.setPoolName(context.path());
            config.setDataSource(new Connector(settings, new Drivers(settings).load(context.extensions()), this));
            config.setMinimumIdle(1);
            config.setMaximumPoolSize(settings.maxConnections());
            config.setConnectionTimeout(settings.maxWait().toMillis());
            config.setMaxLifetime(settings.maxLifetime().toMillis());
            // HikariCP warns of these unless they fit the size and the lifetime.
            config.setKeepaliveTime(0);
            config.setIdleTimeout(
                    settings.maxConnections() == 1 ? 0 : settings.maxLifetime().toMillis() / 3);
            settings.validationQuery().ifPresent(config::setConnectionTestQuery);
            pool = new HikariDataSource(config);
        }
        return pool;
    }

    private SQLException unreachable(@Nullable String reason) {
        return new SQLTransientConnectionException(
                "Cannot connect to " + address + ": " + redact(String.valueOf(reason)), "08001");
    }
}
