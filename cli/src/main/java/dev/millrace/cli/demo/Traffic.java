package dev.millrace.cli.demo;

import dev.millrace.api.Log;
import dev.millrace.engine.storage.RefusedException;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The world outside the demo's flow: vehicles, a web server and a shop, all made up. */
public final class Traffic implements AutoCloseable {
    public static final int CARS = 100;

    private static final DateTimeFormatter COMPACT = DateTimeFormatter.ofPattern("yyyyMMddHHmmss");
    private static final DateTimeFormatter READABLE = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");
    private static final List<String> PAGES = List.of("/", "/search", "/cart", "/checkout", "/account");
    private static final List<String> ITEMS = List.of("tyre", "battery", "wiper", "charger", "floor mat");

    private final Path folder;
    private final Connection shop;
    private final SplittableRandom random = new SplittableRandom(1);
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();

    /** Makes the folders and tables that are missing. */
    public Traffic(Path folder) throws IOException, SQLException {
        if (folder.toString().contains(";")) {
            throw new RefusedException(
                    "H2 cannot open a database in " + folder + ", as that has a ';'. Choose another --data.");
        }
        this.folder = folder;
        Files.createDirectories(folder.resolve("spool"));
        Files.createDirectories(folder.resolve("logs"));
        shop = DriverManager.getConnection("jdbc:h2:" + folder + "/shop;DB_CLOSE_ON_EXIT=FALSE");
        try (Statement statement = shop.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS requests (ts TIMESTAMP, path VARCHAR, status INT, ms INT)");
            statement.execute("CREATE TABLE IF NOT EXISTS orders (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,"
                    + " ordered_at TIMESTAMP DEFAULT LOCALTIMESTAMP, item VARCHAR, amount DECIMAL(8, 2))");
        }
    }

    /** Drops a file with a title, and so many readings of each car. */
    public void drive(int readings) throws IOException {
        Path draft = folder.resolve("spool/.vehicles.txt");
        LocalDateTime start = LocalDateTime.now().minusSeconds(readings);
        try (Writer out = Files.newBufferedWriter(draft)) {
            out.write("Vehicle status: time,car,tyre pressure,speed,battery\n");
            for (int reading = 0; reading < readings; reading++) {
                String time = start.plusSeconds(reading).format(COMPACT);
                for (int car = 0; car < CARS; car++) {
                    out.write(time + ",V" + (1000 + car) + "," + random.nextInt(68, 100) + "," + random.nextInt(130)
                            + "," + random.nextInt(35, 100) + "\n");
                }
            }
        }
        Files.move(draft, draft.resolveSibling("vehicles-" + System.currentTimeMillis() + ".txt"));
    }

    /** Adds lines to today's web log. The bad ones among them have no number for their duration. */
    public void browse(int requests, int bad) throws IOException {
        StringBuilder lines = new StringBuilder();
        String time = LocalDateTime.now().format(READABLE);
        for (int i = 1; i <= requests; i++) {
            boolean timedOut = bad > 0 && i % (requests / bad) == 0;
            lines.append(
                    time + "," + any(PAGES) + "," + (timedOut ? "504,n/a" : "200," + random.nextInt(3, 400)) + "\n");
        }
        Files.writeString(
                folder.resolve("logs/web-" + LocalDate.now() + ".log"),
                lines,
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    public void order(int orders) throws SQLException {
        try (PreparedStatement insert = shop.prepareStatement("INSERT INTO orders (item, amount) VALUES (?, ?)")) {
            for (int i = 0; i < orders; i++) {
                insert.setString(1, any(ITEMS));
                insert.setBigDecimal(2, BigDecimal.valueOf(random.nextInt(500, 40_000), 2));
                insert.executeUpdate();
            }
        }
    }

    /** How many rows the flow has put in its table. */
    public long loaded() throws SQLException {
        try (Statement statement = shop.createStatement();
                ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM requests")) {
            return count.next() ? count.getLong(1) : 0;
        }
    }

    /** Makes a little of everything each second, until this is closed. */
    public void keepGoing(Log log) {
        Runnable second = () -> {
            try {
                drive(1);
                browse(random.nextInt(10, 40), 0);
                order(random.nextInt(1, 5));
            } catch (IOException | SQLException e) {
                log.warn("The demo makes no more data: " + e);
                clock.shutdown();
            }
        };
        var unused = clock.scheduleWithFixedDelay(second, 1, 1, TimeUnit.SECONDS);
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public void close() throws SQLException, InterruptedException {
        // An interrupt would close H2's file under it.
        clock.shutdown();
        try (shop) {
            clock.awaitTermination(10, TimeUnit.SECONDS);
        }
    }
}
