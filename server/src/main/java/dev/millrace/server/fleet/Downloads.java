package dev.millrace.server.fleet;

import dev.millrace.api.UnavailableException;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Raw;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Content that another node fetches in parts. Each part is made only when the one before has been taken, so a download
 * of any size holds two parts in memory. One that nobody goes on with ends by itself.
 */
final class Downloads {
    private static final int PART_BYTES = 1 << 20;
    private static final int MOST_AT_ONCE = 8;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Map<String, Download> open = new ConcurrentHashMap<>();

    /** The next bytes of a download. */
    @SuppressWarnings("ArrayRecordComponent")
    record Part(
            String download, String contentType, @Nullable String fileName, byte[] bytes, boolean last) {}

    Part begin(Raw raw) throws IOException, InterruptedException {
        if (open.size() >= MOST_AT_ONCE) {
            throw new UnavailableException("It is sending " + MOST_AT_ONCE + " downloads already. Try again soon.");
        }
        Download download = new Download(raw);
        open.put(download.id, download);
        Thread thread = new Thread(download::produce, "millrace-download");
        thread.setDaemon(true);
        thread.start();
        return next(download.id);
    }

    Part next(String id) throws IOException, InterruptedException {
        Download download = open.get(id);
        Remote.Pending<Part> part =
                download == null ? null : download.parts.poll(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        if (part == null) {
            throw ApiException.notFound("The download has lapsed. Begin it again.");
        }
        return part.get();
    }

    private final class Download extends OutputStream {
        final String id = UUID.randomUUID().toString();
        final SynchronousQueue<Remote.Pending<Part>> parts = new SynchronousQueue<>();
        private final Raw raw;
        private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

        Download(Raw raw) {
            this.raw = raw;
        }

        void produce() {
            try {
                raw.body().writeTo(this);
                hand(true);
            } catch (IOException | RuntimeException e) {
                offer(() -> {
                    throw e;
                });
            } finally {
                open.remove(id);
            }
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                int count = Math.min(length - done, PART_BYTES - buffer.size());
                buffer.write(bytes, offset + done, count);
                done += count;
                if (buffer.size() == PART_BYTES) {
                    hand(false);
                }
            }
        }

        private void hand(boolean last) throws IOException {
            Part part = new Part(id, raw.contentType(), raw.fileName(), buffer.toByteArray(), last);
            buffer.reset();
            if (!offer(() -> part)) {
                open.remove(id);
                throw new IOException("Nobody has fetched the rest.");
            }
        }

        private boolean offer(Remote.Pending<Part> part) {
            try {
                return parts.offer(part, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }
}
