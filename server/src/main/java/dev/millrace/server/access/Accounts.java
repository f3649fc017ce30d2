package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import dev.millrace.api.settings.Doc;
import dev.millrace.server.access.AccountStore.Token;
import dev.millrace.server.access.AccountStore.User;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Role;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules for local users and API tokens. A method refuses with an {@link ApiException}. */
public final class Accounts {
    /** bcrypt's work factor: about a quarter of a second for each guess. */
    public static final int COST = 12;

    private static final int SHORTEST_PASSWORD = 12;
    private static final int LONGEST_PASSWORD_BYTES = 72;
    private static final int MOST_OF_EACH = 1000;
    private static final String TOKEN_START = "millrace_";

    private final AccountStore store;
    private final Clock clock;
    private final int cost;

    /** A local user. */
    public record UserInfo(
            String name,
            Role role,

            @Doc("Always `local`. The users of a directory or provider are not listed.")
            String source) {}

    /** An API token. */
    public record TokenInfo(
            String name,
            Role role,
            String createdBy,
            Instant created,
            @Nullable Instant expires,

            @Doc("The token itself, only in the answer that makes it.") @Nullable
            String token) {}

    public Accounts(AccountStore store, Clock clock, int cost) {
        this.store = store;
        this.clock = clock;
        this.cost = cost;
    }

    public static Accounts inFolder(Path data) {
        return new Accounts(new FileAccountStore(data), Clock.systemUTC(), COST);
    }

    AccountStore store() {
        return store;
    }

    public List<UserInfo> users() {
        return store.read().users().entrySet().stream()
                .map(user -> new UserInfo(user.getKey(), user.getValue().role(), "local"))
                .toList();
    }

    /** Adds a user or changes one. A new password ends the user's sessions. */
    public UserInfo putUser(String name, Optional<Role> role, Optional<String> password) {
        checkName(name);
        if (name.equalsIgnoreCase(AccessGate.LOCAL.name()) || name.equalsIgnoreCase(AccessGate.OWNER.name())) {
            throw ApiException.badField("name", "'" + name + "' is how the audit trail calls this machine's users.");
        }
        role.ifPresent(Accounts::checkRole);
        Optional<String> hash = password.map(this::hash);
        store.update(contents -> {
            Optional<User> old = Optional.ofNullable(contents.users().get(name));
            if (old.isEmpty() && (role.isEmpty() || hash.isEmpty())) {
                throw ApiException.badField(
                        role.isEmpty() ? "role" : "password",
                        "There is no user '" + name + "', and a new one needs a role and a password.");
            }
            contents.users()
                    .put(
                            name,
                            new User(
                                    role.or(() -> old.map(User::role)).orElseThrow(),
                                    hash.or(() -> old.map(User::passwordHash)).orElseThrow()));
            checkCount(contents.users().size(), "users");
        });
        return users().stream()
                .filter(user -> user.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    public void removeUser(String name) {
        store.update(contents -> {
            if (contents.users().remove(name) == null) {
                throw ApiException.notFound("There is no user '" + name + "'.");
            }
        });
    }

    public List<TokenInfo> tokens() {
        return store.read().tokens().entrySet().stream()
                .map(token -> describe(token.getKey(), token.getValue(), null))
                .toList();
    }

    public TokenInfo addToken(String name, Role role, Optional<Duration> validFor, String creator) {
        checkName(name);
        checkRole(role);
        String secret = TOKEN_START + Secrets.random();
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        Token token = new Token(
                role,
                Secrets.hash(secret),
                creator,
                now,
                validFor.map(now::plus).orElse(null));
        store.update(contents -> {
            if (contents.tokens().putIfAbsent(name, token) != null) {
                throw ApiException.refused(
                        "There is a token '" + name + "' already. Remove it, or choose another name.");
            }
            checkCount(contents.tokens().size(), "tokens");
        });
        return describe(name, token, secret);
    }

    public void removeToken(String name) {
        store.update(contents -> {
            if (contents.tokens().remove(name) == null) {
                throw ApiException.notFound("There is no token '" + name + "'.");
            }
        });
    }

    Optional<Caller> holderOf(String secret) {
        String hash = Secrets.hash(secret);
        return store.read().tokens().entrySet().stream()
                .filter(token -> Secrets.same(token.getValue().hash(), hash))
                .filter(token -> {
                    Instant expires = token.getValue().expires();
                    return expires == null || clock.instant().isBefore(expires);
                })
                .map(token ->
                        new Caller("token:" + token.getKey(), token.getValue().role()))
                .findAny();
    }

    boolean isUser(String name) {
        return store.read().users().containsKey(name);
    }

    /** The user, if the password is theirs. It takes as long for a name that nobody has. */
    Optional<User> check(String name, String password) {
        byte[] typed = bytes(password);
        if (typed.length > LONGEST_PASSWORD_BYTES) {
            return Optional.empty();
        }
        User user = store.read().users().get(name);
        String hash =
                user == null ? "$2a$" + (cost < 10 ? "0" : "") + cost + "$" + ".".repeat(53) : user.passwordHash();
        return BCrypt.verifyer().verify(typed, hash.getBytes(UTF_8)).verified
                ? Optional.ofNullable(user)
                : Optional.empty();
    }

    private String hash(String password) {
        if (password.codePointCount(0, password.length()) < SHORTEST_PASSWORD
                || bytes(password).length > LONGEST_PASSWORD_BYTES) {
            throw ApiException.badField(
                    "password",
                    "A password needs at least " + SHORTEST_PASSWORD + " characters, and at most "
                            + LONGEST_PASSWORD_BYTES + " bytes in UTF-8.");
        }
        return new String(BCrypt.withDefaults().hash(cost, bytes(password)), UTF_8);
    }

    /** Keyboards differ in how they compose a Hangul syllable or an accented letter. */
    private static byte[] bytes(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFC).getBytes(UTF_8);
    }

    private static TokenInfo describe(String name, Token token, @Nullable String secret) {
        return new TokenInfo(name, token.role(), token.createdBy(), token.created(), token.expires(), secret);
    }

    private static void checkName(String name) {
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._@-]{0,63}")) {
            throw ApiException.badField(
                    "name",
                    "A name has up to 64 letters, digits and the signs '._@-', and starts with a letter or a digit.");
        }
    }

    private static void checkRole(Role role) {
        if (role == Role.ANYONE) {
            throw ApiException.badField("role", "The role must be 'viewer', 'operator' or 'admin'.");
        }
    }

    private static void checkCount(int count, String what) {
        if (count > MOST_OF_EACH) {
            throw ApiException.refused("The node has " + MOST_OF_EACH + " " + what + ", which is the limit.");
        }
    }
}
