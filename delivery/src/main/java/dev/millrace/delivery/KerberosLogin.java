package dev.millrace.delivery;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Log;
import dev.millrace.api.Reading;
import dev.millrace.api.Service;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Checked.Findings;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Secret;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;

/** Logs in through the JDK, and again whenever most of the ticket's life has passed. */
@Service
@Doc("""
        Logs in to Kerberos as one principal, for HDFS, Hive, Impala, Kudu and Kafka. A flow may have several.

        The login happens on first use, and again after three quarters of the ticket's life, so a keytab may be \
        replaced while the flow runs. While the KDC is down the old ticket is used; once that has ended, data waits. \
        Realms come from `/etc/krb5.conf`, or from the file that `-Djava.security.krb5.conf` names in `JAVA_OPTS`.""")
@Example(title = "Log in with a keytab", yaml = """
        principal: etl@EXAMPLE.COM
        keytab: /etc/security/keytabs/etl.keytab""")
public final class KerberosLogin implements Kerberos, AutoCloseable, Connectable {
    /** With neither a keytab nor a password, the ticket comes from the cache. */
    public record Settings(
            @Doc(
                    "Who logs in, such as `etl@EXAMPLE.COM`. In `etl/_HOST@EXAMPLE.COM`, this machine's name is filled in.")
            String principal,

            @Doc("The file that holds the principal's keys. With neither this nor `password`, the ticket comes from "
                    + "the cache that `kinit` fills.")
            Optional<Path> keytab,

            @Doc("The principal's password, in place of a keytab.")
            Optional<Secret> password)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (keytab.isPresent() && password.isPresent()) {
                findings.error("password", "Give 'keytab' or 'password', not both.");
            }
            keytab.filter(file -> !Files.isReadable(file))
                    .ifPresent(file -> findings.warning("keytab", "The keytab " + file + " cannot be read here."));
        }
    }

    private static final String MODULE = "com.sun.security.auth.module.Krb5LoginModule";
    private static final String THIS_HOST = "/_HOST";
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final Settings settings;
    private final Log log;
    private final Subject subject = new Subject();
    private final ScheduledThreadPoolExecutor timer;

    // Tickets end by the system's clock, whichever one the flow has.
    private volatile Instant renewAt = Instant.MIN;
    private volatile Instant ticketEnd = Instant.MIN;
    private volatile Optional<String> problem = Optional.empty();
    private boolean watching;

    public KerberosLogin(Settings settings, Context context) {
        this(settings, context.log());
        context.observe(() -> Optional.of(new Reading.Login(settings.principal(), problem)));
    }

    private KerberosLogin(Settings settings, Log log) {
        this.settings = settings;
        this.log = log;
        this.timer = new ScheduledThreadPoolExecutor(1, work -> {
            Thread thread = new Thread(work, "kerberos " + settings.principal());
            thread.setDaemon(true);
            return thread;
        });
    }

    /** A login of the node itself. */
    public static KerberosLogin outsideFlow(Settings settings, Log log) {
        return new KerberosLogin(settings, log);
    }

    @Override
    public void tryConnections(Trials trials) {
        trials.attempt("Kerberos login " + principal(), () -> {
            logInIfDue();
            return "has a ticket until " + ticketEnd;
        });
    }

    @Override
    public String principal() {
        return settings.principal();
    }

    @Override
    public Optional<Path> keytab() {
        return settings.keytab();
    }

    @Override
    public Subject subject() {
        if (!Instant.now().isBefore(ticketEnd)) {
            logInIfDue();
        }
        return subject;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private synchronized void logInIfDue() {
        Instant now = Instant.now();
        if (now.isBefore(renewAt)) {
            return;
        }
        Subject fresh;
        try {
            fresh = logIn();
        } catch (UnavailableException e) {
            problem = Optional.ofNullable(e.getMessage());
            throw e;
        }
        problem = Optional.empty();
        KerberosTicket ticket = fresh.getPrivateCredentials(KerberosTicket.class).stream()
                .max(Comparator.comparing(KerberosTicket::getEndTime))
                .orElseThrow();
        subject.getPrincipals().addAll(fresh.getPrincipals());
        Set<Object> credentials = subject.getPrivateCredentials();
        // The JDK searches under this lock, and takes the first ticket that it finds for the granting one.
        synchronized (credentials) {
            credentials.removeIf(KerberosTicket.class::isInstance);
            credentials.addAll(fresh.getPrivateCredentials());
        }
        Instant end = ticket.getEndTime().toInstant();
        renewAt = now.plus(Duration.between(now, end).multipliedBy(3).dividedBy(4));
        ticketEnd = end;
        log.info("Logged in as " + ticket.getClient() + ", until " + end + ".");
        if (!watching) {
            watching = true;
            watch();
        }
    }

    /** Looks at least once a minute, because a timer stands still while its machine is suspended. */
    private void watch() {
        Instant now = Instant.now();
        Duration wait = now.isBefore(renewAt)
                ? Duration.between(now, renewAt)
                : Duration.between(now, ticketEnd).abs().dividedBy(4);
        long millis = Math.max(SHORTEST_WAIT.toMillis(), Math.min(LONGEST_WAIT.toMillis(), wait.toMillis()));
        if (!timer.isShutdown()) {
            var unused = timer.schedule(this::renew, millis, TimeUnit.MILLISECONDS);
        }
    }

    private void renew() {
        try {
            logInIfDue();
        } catch (UnavailableException e) {
            log.warn(e.getMessage() + " The present ticket lasts until " + ticketEnd + ".");
        } finally {
            watch();
        }
    }

    private Subject logIn() {
        String means = settings.keytab()
                .map(file -> "the keytab " + file)
                .orElse(settings.password().isPresent() ? "its password" : "the ticket cache");
        String failure = "Cannot log in to Kerberos as " + principal() + " with " + means + ": ";
        if (settings.keytab().filter(file -> !Files.isReadable(file)).isPresent()) {
            throw new UnavailableException(failure + "that file is missing or cannot be read.");
        }
        try {
            LoginContext login = new LoginContext("millrace", new Subject(), this::answer, new Configuration() {
                @Override
                public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
                    return new AppConfigurationEntry[] {
                        new AppConfigurationEntry(MODULE, LoginModuleControlFlag.REQUIRED, options())
                    };
                }
            });
            login.login();
            return login.getSubject();
        } catch (LoginException e) {
            throw new UnavailableException(failure + reason(e), e);
        }
    }

    private String reason(LoginException fault) {
        // The JDK reports a missing key or ticket as a password that it was not allowed to ask for.
        if (fault.getCause() == null && settings.password().isEmpty()) {
            return settings.keytab().isPresent()
                    ? "it holds no usable key of that principal. Compare with `klist -k`."
                    : "it holds no valid ticket of that principal. Run `kinit`, or give a keytab.";
        }
        return String.valueOf(fault.getMessage()).strip() + ". Check the principal, its keys and the KDC in krb5.conf.";
    }

    private Map<String, String> options() {
        Map<String, String> options =
                new HashMap<>(Map.of("principal", withHost(principal()), "refreshKrb5Config", "true"));
        settings.keytab()
                .ifPresent(file -> options.putAll(Map.of(
                        "useKeyTab", "true", "keyTab", file.toAbsolutePath().toString())));
        if (settings.password().isEmpty()) {
            options.put("doNotPrompt", "true");
            options.put("useTicketCache", Boolean.toString(settings.keytab().isEmpty()));
        }
        return options;
    }

    /** As in Hadoop and Flume, so that one flow serves many machines. */
    private static String withHost(String principal) {
        if (!principal.contains(THIS_HOST)) {
            return principal;
        }
        try {
            String host = InetAddress.getLocalHost().getCanonicalHostName().toLowerCase(Locale.ROOT);
            return principal.replace(THIS_HOST, "/" + host);
        } catch (UnknownHostException e) {
            throw new UnavailableException("This machine's name, which " + principal + " needs, does not resolve.", e);
        }
    }

    private void answer(Callback[] questions) throws UnsupportedCallbackException {
        for (Callback question : questions) {
            if (!(question instanceof PasswordCallback password)) {
                throw new UnsupportedCallbackException(question);
            }
            password.setPassword(settings.password().orElseThrow().reveal().toCharArray());
        }
    }
}
