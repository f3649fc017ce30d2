package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import dev.millrace.flow.model.Node;
import java.util.List;
import java.util.Map;

/** The processors that run HiveQL, and Cloudera's pool for Impala. */
final class HiveTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("PutHiveQL", "PutSQL", Role.TAKES_INPUT, HiveTypes::put),
            new Mapping("PutHive3QL", "PutSQL", Role.TAKES_INPUT, HiveTypes::put),
            new Mapping("PutHive_1_1QL", "PutSQL", Role.TAKES_INPUT, HiveTypes::put),
            new Mapping(
                    "com.cloudera.nifi.service.dbcp.impala.ImpalaConnectionPool",
                    "ConnectionPool",
                    Role.POOL,
                    HiveTypes::impala));

    private static final String NO_LOGIN = "0";
    private static final String KERBEROS = "1";
    private static final String PASSWORD = "3";

    private HiveTypes() {}

    private static void put(Component c) {
        c.outages("retry");
        c.property("Hive Database Connection Pooling Service", "hive3-dbcp-service")
                .required()
                .toService("database");
        c.set("hive-script", "true");
        c.set("auto-commit", "true");
        c.property("Statement Delimiter").oneOf(";");
        c.property("Character Set", "hive-charset", "hive3-charset").oneOf("UTF-8");
        c.property("Query timeout", "hive3-query-timeout", "hive-query-timeout")
                .unless("0")
                .to("timeout", seconds -> seconds + "s");
        c.property("Rollback On Failure").toChoice("on-error", Map.of("true", "wait", "false", "fail"));
        c.superseded("Batch Size", "hive-batch-size");
    }

    /** Cloudera's driver does not ship, so its properties become a URL for Hive's, which Impala speaks too. */
    private static void impala(Component c) {
        String host = text(c.property("Database Hostname").required());
        StringBuilder url = new StringBuilder("jdbc:hive2://" + host + ":"
                + text(c.property("Database Port").orElse("21050")) + "/" + text(c.property("Schema Name")));
        boolean overHttp = c.property("Transport Mode", "transportMode")
                .oneOf("binary", "sasl", "http")
                .equals("http");
        Property httpPath = c.property("HTTP Path", "httpPath").orElse("cliservice");
        if (overHttp) {
            url.append(";transportMode=http;httpPath=").append(text(httpPath));
        }
        url.append(login(c, host));
        Property ssl = c.property("SSL Context Service");
        if (ssl.isSet()) {
            url.append(";ssl=true");
            ssl.absorb(KafkaConnection.SSL_SERVICES, service -> url.append(trust(service)));
        }
        c.set("url", new Node.Text(url.toString(), c.location()));
        c.property("Max Total Connections").unless("-1").atStart().to("max-connections");
        c.property("Validation Query", "Validation-query").atStart().to("validation-query");
        c.superseded("Driver Version");
        PoolTypes.tuning(c);
    }

    /** Sets the user or the Kerberos login, and gives the options of the URL that go with it. */
    private static String login(Component c, String host) {
        Property user = c.property("UID");
        Property password = c.property("PWD");
        Property service = c.property("KrbServiceName").orElse("impala");
        Property server = c.property("KrbHostFQDN");
        Property realm = c.property("KrbRealm");
        KerberosTypes.login(c, "kerberos");
        String mechanism = c.property("AuthMech")
                .orElse(c.has("kerberos") ? KERBEROS : user.isSet() ? PASSWORD : NO_LOGIN)
                .oneOf(NO_LOGIN, KERBEROS, PASSWORD);
        if (mechanism.equals(PASSWORD)) {
            user.required().atStart().to("user");
            password.toSecret("password");
            return "";
        }
        return mechanism.equals(KERBEROS)
                ? ";principal=" + text(service) + "/" + (server.isSet() ? text(server) : host) + "@"
                        + text(realm.required())
                : ";auth=noSasl";
    }

    private static String trust(Component ssl) {
        Property file = ssl.property("Truststore Filename");
        Property password = ssl.property("Truststore Password");
        ssl.property("Truststore Type").oneOf("JKS", "PKCS12");
        ssl.property("Keystore Filename").refuse("Impala's clients are given no certificate.");
        ssl.unused("Keystore Password", "Key Password", "Keystore Type");
        KafkaConnection.protocol(ssl);
        return file.isSet()
                ? ";sslTrustStore=" + text(file) + ";trustStorePassword=" + ((Node.Text) password.secret()).value()
                : "";
    }

    private static String text(Property property) {
        return ((Node.Text) property.atStart().constant()).value();
    }
}
