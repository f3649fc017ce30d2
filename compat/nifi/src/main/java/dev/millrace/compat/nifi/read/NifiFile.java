package dev.millrace.compat.nifi.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * One of NiFi's files, in the shape of its JSON form.
 *
 * @param top what lies around the groups, such as parameter contexts
 * @param root the outermost process group
 * @param isLive whether this is the file that a NiFi runs from, which knows what was running
 */
public record NifiFile(Element top, Element root, boolean isLive) {
    static final int MAX_DEPTH = 200;
    private static final int MAX_BYTES = 64 << 20;
    private static final int SNIFFED_BYTES = 4096;
    private static final String GZIP = "\u001f\u008b";

    /** A flow of Millrace's own may be written as JSON too, and then starts with one of its keys. */
    private static final Pattern JSON_START =
            Pattern.compile("\\{\\s*\"(?!(parameters|services|templates|processors|groups|layout|\\$schema)\")");

    /** Whether a file that starts with these bytes is gzip, XML, or JSON that is not a Millrace flow. */
    public static boolean looksLikeOne(byte[] start) {
        String text = sniff(start);
        return text.startsWith(GZIP)
                || isXml(text)
                || text.contains("\"flowContents\"")
                || JSON_START.matcher(text).lookingAt();
    }

    /** Reads a file, or throws {@link MalformedException}. */
    public static NifiFile read(Path file) throws IOException {
        Location start = new Location(file.toString(), 1, 1);
        byte[] bytes = bytes(file, start);
        Node tree = isXml(sniff(bytes))
                ? XmlFlows.convert(XmlElement.read(file.toString(), bytes))
                : JsonReader.read(file.toString(), bytes);
        Element top = new Element(tree instanceof Node.Fields fields ? fields : new Node.Fields(List.of(), start));
        // An export from the registry holds every version of a flow.
        top = top.objects("snapshots").stream()
                .max(Comparator.comparing(
                        snapshot -> snapshot.object("snapshotMetadata").text("version", ""),
                        Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())))
                .orElse(top);
        top = top.has("content") ? top.object("content") : top;
        top = top.has("versionedFlowSnapshot") ? top.object("versionedFlowSnapshot") : top;
        top = top.has("flowSnapshot") ? top.object("flowSnapshot") : top;
        if (top.has("rootGroup")) {
            return new NifiFile(top, top.object("rootGroup"), true);
        }
        if (top.has("flowContents")) {
            return new NifiFile(top, top.object("flowContents"), false);
        }
        // Before version 3 of its data model, a registry stored the group alone.
        if (top.text("componentType", "").equals("PROCESS_GROUP")) {
            return new NifiFile(top, top, false);
        }
        throw new MalformedException(
                start,
                "This JSON is not a NiFi flow, as it has neither 'flowContents' nor 'rootGroup'."
                        + " In NiFi, choose 'Download flow definition' on the process group.");
    }

    /** A flow with nothing in it. */
    public static NifiFile empty() {
        Element nothing = new Element(new Node.Fields(List.of(), new Location("", 1, 1)));
        return new NifiFile(nothing, nothing, false);
    }

    /** Reads an answer of NiFi's REST API, or throws {@link MalformedException}. */
    public static Element answer(String address, byte[] json) throws IOException {
        if (JsonReader.read(address, json) instanceof Node.Fields fields) {
            return new Element(fields);
        }
        throw new MalformedException(new Location(address, 1, 1), "This is not a JSON object.");
    }

    /** The folder of local state that a {@code state-management.xml} names. It may throw {@link MalformedException}. */
    public static Optional<String> stateFolder(Path management) throws IOException {
        return XmlElement.read(management.toString(), Files.readAllBytes(management))
                .all("local-provider/property")
                .stream()
                .filter(property -> property.all("name").stream()
                        .anyMatch(name -> name.text().equals("Directory")))
                .map(property -> property.text().strip())
                .findFirst();
    }

    /** Reads the advanced rules of an UpdateAttribute, or throws {@link MalformedException}. */
    public static Element rules(String annotation) {
        try {
            return new Element((Node.Fields)
                    XmlFlows.criteria(XmlElement.read("", annotation.strip().getBytes(UTF_8))));
        } catch (IOException e) {
            throw new MalformedException(new Location("", 1, 1), "This is not valid XML: " + e.getMessage());
        }
    }

    static MalformedException tooDeep(Location place) {
        return new MalformedException(
                place, "The file is nested deeper than " + MAX_DEPTH + " levels, which is the limit.");
    }

    private static byte[] bytes(Path file, Location start) throws IOException {
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
            raw.mark(GZIP.length());
            boolean zipped = new String(raw.readNBytes(GZIP.length()), ISO_8859_1).equals(GZIP);
            raw.reset();
            try (InputStream in = zipped ? new GZIPInputStream(raw) : raw) {
                byte[] bytes = in.readNBytes(MAX_BYTES + 1);
                if (bytes.length > MAX_BYTES) {
                    throw new MalformedException(
                            start, "The flow is larger than 64 MB, which is the limit. Export one group at a time.");
                }
                return bytes;
            }
        } catch (ZipException | EOFException e) {
            throw new MalformedException(start, "The gzip file is damaged or cut short. Copy it again.");
        }
    }

    /** The first characters, if they are ASCII in any of the Unicode encodings. */
    private static String sniff(byte[] bytes) {
        return new String(bytes, 0, Math.min(bytes.length, SNIFFED_BYTES), ISO_8859_1)
                .replace("\0", "")
                .replaceFirst("^[\\s\u00ef\u00bb\u00bf\u00fe\u00ff]+", "");
    }

    private static boolean isXml(String start) {
        return start.startsWith("<") && !start.startsWith("<<");
    }
}
