package dev.millrace.engine.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;

/** Finds files among addresses. People give a name, the end of a path, or the whole address. */
final class FileNames {
    static final String ATTRIBUTE = "filename";

    private FileNames() {}

    /** The last name in a path or an address. All ways to give one file have the same. */
    static String lastName(String file) {
        String path = plain(file);
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static boolean matches(Recorded recorded, String file) {
        if (file.equals(recorded.event().after().get(ATTRIBUTE))) {
            return true;
        }
        if (!recorded.isTransfer()) {
            return false;
        }
        String address = plain(recorded.event().detail());
        String wanted = plain(file);
        return address.equals(wanted) || address.endsWith(wanted.startsWith("/") ? wanted : "/" + wanted);
    }

    /** Without a final slash, and without a URI's escapes. */
    private static String plain(String file) {
        String path = file.endsWith("/") ? file.substring(0, file.length() - 1) : file;
        if (path.indexOf('%') < 0 || !path.contains(":/")) {
            return path;
        }
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return path;
        }
    }
}
