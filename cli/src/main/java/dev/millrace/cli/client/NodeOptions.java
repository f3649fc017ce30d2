package dev.millrace.cli.client;

import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.server.access.OwnerKey;
import dev.millrace.server.access.Trust;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The node that a command is for: one on this machine by its data folder, or any by its URL. */
public final class NodeOptions {
    static final String TOKEN_VARIABLE = "MILLRACE_TOKEN";

    @Option(names = "--data", paramLabel = "DIR", description = "The node's data folder. Default: millrace-data.")
    @Nullable
    Path folder;

    @Option(names = "--url", paramLabel = "URL", description = "The node's address, in place of its data folder.")
    @Nullable
    URI url;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "With --url: holds an API token. Default: the variable " + TOKEN_VARIABLE + ".")
    @Nullable
    Path tokenFile;

    @Option(names = "--ca-file", paramLabel = "FILE", description = "With --url: the certificates to trust, in PEM.")
    @Nullable
    Path caFile;

    @Option(names = "--node", paramLabel = "NAME", description = "In a cluster: covers this node alone.")
    @Nullable
    String only;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    public Path data() {
        return Objects.requireNonNullElse(folder, Path.of("millrace-data"));
    }

    public boolean isGiven() {
        return folder != null || url != null;
    }

    /** The one node of a cluster that is meant. */
    public Optional<String> only() {
        return Optional.ofNullable(only);
    }

    public boolean isRemote() {
        return url != null;
    }

    /** The node, or nothing if none serves the data folder. */
    public Optional<ApiClient> find() {
        if (url != null && folder != null) {
            throw usage("Give --data or --url, not both.");
        }
        if (only != null && !only.matches("[\\w.-]+")) {
            throw usage("--node needs a node's name. 'millrace nodes' lists them.");
        }
        if (url == null && (tokenFile != null || caFile != null)) {
            throw usage("--token-file and --ca-file go with --url. A data folder's owner needs neither.");
        }
        try {
            Optional<ApiClient> api = url == null ? local() : Optional.of(remote(url));
            return api.map(all -> only().map(all::forNode).orElse(all));
        } catch (NoSuchFileException e) {
            throw new RefusedException("There is no file " + e.getFile() + ".", e);
        } catch (IOException e) {
            throw new RefusedException("Cannot read what leads to the node: " + e, e);
        }
    }

    public ApiClient connect() {
        return find().orElseThrow(() -> new RefusedException(
                DataFolder.exists(data())
                        ? "No node serves " + data().toAbsolutePath()
                                + ". It is stopped, or it runs with no web port, as with --no-web or --until-idle."
                        : "No flow has run in " + data().toAbsolutePath()
                                + ". Name its folder with --data, or its address with --url."));
    }

    /** A killed node leaves its address behind, where something else may listen by now. */
    private Optional<ApiClient> local() throws IOException {
        try {
            String address = Files.readString(data().resolve("address")).strip();
            OwnerKey key = OwnerKey.read(data());
            return DataFolder.isInUse(data())
                    ? Optional.of(new ApiClient(address, Optional.of(key.token()), PinnedTrust.of(key.certificates())))
                    : Optional.empty();
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        } catch (AccessDeniedException e) {
            throw new RefusedException(
                    data() + " belongs to another user. Run this as that user, or give --url and a token.", e);
        }
    }

    private ApiClient remote(URI address) throws IOException {
        if (address.getHost() == null
                || !String.valueOf(address.getScheme()).matches("https?")
                || address.getUserInfo() != null
                || address.getQuery() != null) {
            throw usage("--url needs the form https://HOST:PORT, with a proxy's path prefix if there is one.");
        }
        Optional<String> token = Optional.ofNullable(
                        tokenFile == null ? System.getenv(TOKEN_VARIABLE) : Files.readString(tokenFile))
                .map(text -> text.replace("\uFEFF", "").strip())
                .filter(text -> !text.isEmpty());
        if (token.filter(text -> !text.matches("[\\w-]+")).isPresent()) {
            throw new RefusedException(
                    Objects.toString(tokenFile, TOKEN_VARIABLE) + " must hold an API token, and nothing else.");
        }
        // An address that is copied from a browser ends in the canvas's view.
        String base = address.toString().replaceFirst("#.*", "");
        return new ApiClient(base, token, Trust.of(Optional.ofNullable(caFile)));
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
