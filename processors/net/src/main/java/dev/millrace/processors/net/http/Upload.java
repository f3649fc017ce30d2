package dev.millrace.processors.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Transaction;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.DataSize;
import dev.millrace.processors.net.listen.Intake;
import dev.millrace.processors.net.listen.Server;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.fileupload.FileItemIterator;
import org.apache.commons.fileupload.FileItemStream;
import org.apache.commons.fileupload.FileUpload;
import org.apache.commons.fileupload.FileUploadException;
import org.apache.commons.fileupload.RequestContext;

/** Stores the body of a request as a FlowFile, or each part of a multipart form as one. It streams. */
final class Upload {
    private static final int MAX_PARTS = 1000;
    private static final int MAX_PART_HEADER_BYTES = 8 << 10;

    private record Part(Content content, Map<String, String> attributes) {}

    private Upload() {}

    /** The body, which is refused once it goes over the limit. */
    static InputStream limited(InputStream body, DataSize limit) {
        return new LimitedStream(body, limit, () -> Rejection.tooLarge(limit));
    }

    static InputStream unzipped(InputStream body) {
        try {
            return new GZIPInputStream(body);
        } catch (IOException e) {
            throw new Rejection(400, "The body is not gzip, though its headers say so.");
        }
    }

    /** Returns once all is durable. If it throws, nothing is stored. */
    static void store(HttpExchange exchange, InputStream body, Map<String, String> attributes, Context context) {
        String type = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Content-Type"), "");
        try (Transaction transaction = context.begin()) {
            List<Part> parts = type.toLowerCase(Locale.ROOT).startsWith("multipart/form-data")
                    ? parts(new Form(type, body), transaction)
                    : List.of(new Part(copy(body, transaction), Map.of()));
            for (Part part : parts) {
                Map<String, String> all = Intake.newFile();
                all.putAll(attributes);
                all.putAll(part.attributes());
                FlowFile flowFile = transaction.create(all, part.content());
                transaction.received(flowFile, Server.describe("http", exchange.getRemoteAddress()));
                transaction.route(flowFile, "success");
            }
            transaction.commitAndWait();
        } catch (IOException | FileUploadException | IllegalArgumentException e) {
            throw new Rejection(400, "The body cannot be read: " + e.getMessage());
        }
    }

    private static List<Part> parts(Form form, Workspace workspace) throws IOException, FileUploadException {
        FileUpload parser = new FileUpload();
        parser.setPartHeaderSizeMax(MAX_PART_HEADER_BYTES);
        List<Part> parts = new ArrayList<>();
        for (FileItemIterator items = parser.getItemIterator(form); items.hasNext(); ) {
            if (parts.size() == MAX_PARTS) {
                throw new Rejection(413, "The form has more than " + MAX_PARTS + " parts.");
            }
            FileItemStream item = items.next();
            Content content = copy(item.openStream(), workspace);
            Map<String, String> attributes = new HashMap<>();
            item.getHeaders()
                    .getHeaderNames()
                    .forEachRemaining(name -> attributes.put(
                            "http.headers.multipart." + name, item.getHeaders().getHeader(name)));
            attributes.put("http.multipart.name", item.getFieldName());
            attributes.put("http.multipart.size", Long.toString(content.size()));
            attributes.put("http.multipart.fragments.sequence.number", Integer.toString(parts.size() + 1));
            Optional.ofNullable(item.getContentType())
                    .ifPresent(type -> attributes.put("http.multipart.content.type", type));
            Optional.ofNullable(item.getName())
                    .ifPresent(name -> attributes.put("http.multipart.filename", filename(name)));
            parts.add(new Part(content, attributes));
        }
        if (parts.isEmpty()) {
            throw new Rejection(400, "The form has no part. Check its boundary.");
        }
        parts.forEach(
                part -> part.attributes().put("http.multipart.fragments.total.number", Integer.toString(parts.size())));
        return parts;
    }

    /** A name that a sender gives, without its folders, so that it cannot lead out of one. */
    static String filename(String given) {
        String name = given.substring(Math.max(given.lastIndexOf('/'), given.lastIndexOf('\\')) + 1);
        if (name.equals("..") || name.equals(".")) {
            throw new Rejection(400, "'" + name + "' cannot be the name of a file.");
        }
        return name;
    }

    private static Content copy(InputStream in, Workspace workspace) throws IOException {
        ContentWriter out = workspace.write();
        in.transferTo(out);
        return out.finish();
    }

    private record Form(String type, InputStream body) implements RequestContext {
        @Override
        public String getCharacterEncoding() {
            return UTF_8.name();
        }

        @Override
        public String getContentType() {
            return type;
        }

        @Override
        @SuppressWarnings("deprecation")
        public int getContentLength() {
            return -1;
        }

        @Override
        public InputStream getInputStream() {
            return body;
        }
    }
}
