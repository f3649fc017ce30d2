package dev.millrace.acceptance.partition;

import com.cloudera.impala.jdbc.Driver;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts the stand-in for Impala's driver where a pool can load it. */
final class ImpalaStandIn {
    private ImpalaStandIn() {}

    static Path install(Path drivers) throws IOException {
        Path folder = Files.createDirectories(drivers.resolve("com/cloudera/impala/jdbc"));
        try (InputStream bytes = Driver.class.getResourceAsStream("Driver.class")) {
            Files.copy(bytes, folder.resolve("Driver.class"));
        }
        return drivers;
    }
}
