package dev.millrace.compat.nifi.read;

import dev.millrace.flow.model.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of XML with its line. Its attributes count as children. */
final class XmlElement {
    final String name;
    final Location location;
    private final StringBuilder text = new StringBuilder(0);
    private final List<XmlElement> children = new ArrayList<>(0);

    private boolean hasElements;

    private XmlElement(String name, Location location) {
        this.name = name;
        this.location = location;
    }

    /** Reads a document. One with a DOCTYPE is refused, so no entity is ever fetched or expanded. */
    static XmlElement read(String file, byte[] bytes) throws IOException {
        Tree tree = new Tree(file);
        try {
            SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            parsers.newSAXParser().parse(new ByteArrayInputStream(bytes), tree);
            return tree.open.getLast().children.get(0);
        } catch (SAXParseException e) {
            String fault = String.valueOf(e.getMessage());
            throw new MalformedException(
                    new Location(file, Math.max(1, e.getLineNumber()), Math.max(1, e.getColumnNumber())),
                    fault.contains("DOCTYPE")
                            ? "This has a DOCTYPE, which NiFi's files never do. If it is a web page, save the raw file."
                            : "This is not valid XML: " + fault);
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    String text() {
        return text.toString();
    }

    /** The elements at a path such as {@code config/properties/entry}. */
    List<XmlElement> all(String path) {
        List<XmlElement> found = List.of(this);
        for (String step : path.split("/", -1)) {
            found = found.stream()
                    .flatMap(element -> element.children.stream())
                    .filter(child -> child.name.equals(step))
                    .toList();
        }
        return found;
    }

    Optional<XmlElement> first(String path) {
        return all(path).stream().findFirst();
    }

    private static final class Tree extends DefaultHandler {
        private final String file;
        private final Deque<XmlElement> open = new ArrayDeque<>();
        private @Nullable Locator locator;

        Tree(String file) {
            this.file = file;
            open.push(new XmlElement("", new Location(file, 1, 1)));
        }

        @Override
        public void setDocumentLocator(Locator locator) {
            this.locator = locator;
        }

        @Override
        public void startElement(String uri, String localName, String name, Attributes attributes) {
            Location place = locator == null
                    ? new Location(file, 1, 1)
                    : new Location(file, locator.getLineNumber(), locator.getColumnNumber());
            if (open.size() > NifiFile.MAX_DEPTH) {
                throw NifiFile.tooDeep(place);
            }
            XmlElement element = new XmlElement(name, place);
            for (int i = 0; i < attributes.getLength(); i++) {
                XmlElement attribute = new XmlElement(attributes.getQName(i), place);
                attribute.text.append(attributes.getValue(i));
                element.children.add(attribute);
            }
            open.element().children.add(element);
            open.element().hasElements = true;
            open.push(element);
        }

        @Override
        public void characters(char[] characters, int start, int length) {
            if (!open.element().hasElements) {
                open.element().text.append(characters, start, length);
            }
        }

        @Override
        public void endElement(String uri, String localName, String name) {
            open.pop();
        }
    }
}
