package dev.millrace.monitor.status;

import dev.millrace.monitor.status.Subject.SubjectKind;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The series of all that is in the flow, or has been within a day. It is not thread-safe. */
public final class History {
    /** The longest span that is kept. */
    public static final Duration LONGEST = Series.DAY;

    private static final int FORMAT = 1;

    private final Map<Subject, Series> series = new HashMap<>();

    Series of(SubjectKind kind, String id, Span span) {
        // Its first work is spread over the time since the round before, so its timeline must begin there.
        return series.computeIfAbsent(new Subject(kind, id), key -> new Series(span.workFrom()));
    }

    void forgetOld(long nowMillis) {
        series.values().removeIf(each -> each.isForgotten(nowMillis));
    }

    Optional<Timeline> timeline(Subject subject, long nowMillis, Duration span) {
        return Optional.ofNullable(series.get(subject)).map(each -> each.timeline(nowMillis, span));
    }

    /** All of it, compressed and with a checksum. */
    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
            out.writeInt(FORMAT);
            out.writeInt(series.size());
            for (Map.Entry<Subject, Series> each : series.entrySet()) {
                out.writeByte(each.getKey().kind().ordinal());
                out.writeUTF(each.getKey().id());
                each.getValue().write(out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Reads what {@link #toBytes} gave. */
    public static History of(byte[] bytes) throws IOException {
        // Unpacked first, so that the checksum is checked before anything is believed.
        byte[] plain = new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(plain));
        if (in.readInt() != FORMAT) {
            throw new IOException("another release wrote it");
        }
        History history = new History();
        for (int count = in.readInt(); count > 0; count--) {
            history.series.put(new Subject(SubjectKind.values()[in.readByte()], in.readUTF()), Series.read(in));
        }
        return history;
    }
}
