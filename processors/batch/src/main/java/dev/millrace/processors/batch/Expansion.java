package dev.millrace.processors.batch;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.DataException;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.DataSize;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Counts what one input unpacks to, and stops it at a limit before it can fill the disk. */
final class Expansion {
    static final String MAX_SIZE = "An input that unpacks to more than this fails.";
    static final String MAX_RATIO =
            "An input fails if it unpacks to more than 64 MB and to more than so many times its size.";

    private static final long HARMLESS = 64 << 20;

    private final DataSize maxSize;
    private final int maxRatio;
    private final long inputSize;
    private final byte[] buffer = new byte[16 << 10];
    private long total;

    Expansion(Content input, DataSize maxSize, int maxRatio) {
        this.maxSize = maxSize;
        this.maxRatio = maxRatio;
        this.inputSize = input.size();
    }

    /** Reads a stream to its end, into new content. */
    Content take(InputStream in, Workspace workspace) throws IOException {
        ContentWriter out = workspace.write();
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            total += count;
            if (total > maxSize.bytes()) {
                throw new DataException("It unpacks to more than " + maxSize + ". If that is meant, raise 'max-size'.");
            } else if (total > HARMLESS && total / maxRatio > inputSize) {
                throw new DataException("It unpacks to more than " + maxRatio
                        + " times its size. If that is meant, raise 'max-ratio'.");
            }
            out.write(buffer, 0, count);
        }
        return out.finish();
    }

    /** The failure for whatever a library throws at damaged input. The engine's own exceptions pass as they are. */
    static RuntimeException unreadable(String format, Exception error) {
        if (error instanceof DataException || error instanceof UnavailableException) {
            return (RuntimeException) error;
        }
        String reason =
                error instanceof EOFException || error.getMessage() == null ? "it ends too early" : error.getMessage();
        return new DataException(
                "The content cannot be read as " + format + ": " + reason.replaceAll("\\.$", "") + ".", error);
    }
}
