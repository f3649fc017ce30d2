package dev.millrace.processors.net.invoke;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.HttpHost;

/** Makes the URL of a call. A message never shows it, as its query may hold a key. */
final class Address {
    private static final Pattern START = Pattern.compile("(?i)(https?://[^/?#]*+)(.*)", Pattern.DOTALL);
    private static final Pattern ILLEGAL = Pattern.compile("[^\\w.~:/?@!$&'()*+,;=%-]+|%(?!\\p{XDigit}{2})");
    private static final Pattern FIXED_HOST = Pattern.compile("(?i)^https?://[^/?#$]++(?=[/?#]|$)");

    private Address() {}

    static String evaluate(InvokeHTTP.Settings settings, Expression.Scope scope) {
        return (settings.encodeValues()
                        ? settings.url().evaluate(scope, Address::value)
                        : settings.url().evaluate(scope))
                .strip();
    }

    /** The URL without its fragment, and with the characters encoded that a URL cannot hold. */
    static URI parse(String text) {
        Matcher parts = START.matcher(text);
        if (!parts.matches()) {
            throw new DataException("The URL must start with http:// or https://.");
        } else if (parts.group(1).contains("@")) {
            throw new DataException("The URL must hold no user or password. Set 'username' and 'password'.");
        }
        String rest = ILLEGAL.matcher(parts.group(2).split("#", 2)[0]).replaceAll(found -> encode(found.group()));
        try {
            URI url = new URI(parts.group(1) + rest);
            if (HttpHost.create(url).getPort() > 65535) {
                throw new IllegalArgumentException();
            }
            return url;
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new DataException("The URL has no valid host and port.");
        }
    }

    /** The start of the URL up to its path, if no attribute has a say in that. */
    static Optional<String> fixedServer(Expression url) {
        return FIXED_HOST
                .matcher(url.source().strip())
                .results()
                .map(MatchResult::group)
                .findFirst();
    }

    /** For messages and provenance. */
    static String withoutQuery(URI url) {
        return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
    }

    private static String value(String text) {
        if (text.equals("..")) {
            throw new DataException("An attribute is '..', which would lead to another path of the server.");
        }
        return encode(text);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
