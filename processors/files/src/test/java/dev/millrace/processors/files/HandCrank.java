package dev.millrace.processors.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Log;
import dev.millrace.api.Source;
import dev.millrace.api.State;
import dev.millrace.api.Transaction;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.plan.Factory;
import dev.millrace.testkit.TestFlow;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;

/**
 * Runs one source on the test's thread, a poll at a time, with its commits in memory. A test can act at every point
 * where the source calls the engine, and can crash it there, which the real engine's threads leave to chance.
 */
final class HandCrank implements AutoCloseable {
    private final Factory factory;
    private final List<Commit> commits = new ArrayList<>(List.of(new Commit(new TreeMap<>(), 0, 0)));
    private final List<String> lines = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private Interruption interruption = () -> {};
    private Source source;
    private String text = "";

    /** What happens whenever the source calls the engine. */
    interface Interruption {
        void happen() throws Exception;
    }

    /** Thrown by an interruption to end the process there. */
    static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    private record Commit(SortedMap<String, String> state, int lines, int failures) {}

    /** @param settings the source's YAML, without the braces around it */
    HandCrank(String settings) {
        LoadedFlow flow = TestFlow.of("processors: {source: {" + settings + "}}", Path.of(""))
                .load(FlowLoader.Purpose.RUN);
        factory = flow.plan()
                .orElseThrow(() -> new AssertionError(flow.problems()))
                .processors()
                .get(0)
                .factory();
    }

    void interruptWith(Interruption action) {
        interruption = action;
    }

    /** Polls once, after starting the source if it is not running. */
    Source.Poll poll() throws Exception {
        if (source == null) {
            source = (Source) factory.create(context(), name -> name);
            source.recover();
        }
        return source.poll();
    }

    /** Polls until the firing is complete. */
    HandCrank fire() {
        return until(() -> poll() == Source.Poll.DONE);
    }

    /** Polls until that many lines have been sent. */
    HandCrank untilLines(int count) {
        return until(() -> poll() != Source.Poll.MORE && lines.size() >= count);
    }

    HandCrank until(Callable<Boolean> done) {
        await().pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(done);
        return this;
    }

    /** Makes all commits durable. */
    void sync() {
        commits.subList(0, commits.size() - 1).clear();
    }

    /** Stops cleanly. The next poll starts again. */
    HandCrank stop() throws Exception {
        if (source != null) {
            source.stop();
        }
        sync();
        close();
        return this;
    }

    /** Ends the source at once, and keeps any number of the commits that were not known to be durable. */
    void crash(Random random) throws Exception {
        commits.subList(1 + random.nextInt(commits.size()), commits.size()).clear();
        sync();
        lines.subList(commits.get(0).lines(), lines.size()).clear();
        failures.subList(commits.get(0).failures(), failures.size()).clear();
        close();
    }

    List<String> lines() {
        return List.copyOf(lines);
    }

    /** The causes of what went to failure. */
    List<String> failures() {
        return List.copyOf(failures);
    }

    List<String> log() {
        return List.copyOf(log);
    }

    SortedMap<String, String> state() {
        return commits.get(commits.size() - 1).state();
    }

    @Override
    public void close() throws Exception {
        if (source instanceof AutoCloseable closeable) {
            closeable.close();
        }
        source = null;
    }

    private Context context() {
        Log recorded = fake(Log.class, (level, arguments) -> log.add(level + ": " + arguments[0]));
        return fake(Context.class, (method, arguments) -> switch (method) {
            case "path" -> "source";
            case "clock", "dataClock" -> Clock.systemUTC();
            case "extensions" -> HandCrank.class.getClassLoader();
            case "log" -> recorded;
            case "begin" -> fake(Transaction.class, new Open()::call);
            case "backfill" -> Optional.empty();
            case "hasRoom" -> true;
            case "isStopping" -> false;
            case "nudge", "observe" -> null;
            default -> throw new UnsupportedOperationException(method);
        });
    }

    private static <T> T fake(Class<T> type, BiFunction<String, Object[], Object> calls) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> calls.apply(method.getName(), arguments)));
    }

    private void interrupt() {
        try {
            interruption.happen();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    /** One transaction. Sources route content as soon as they have made it, so only the latest is kept. */
    private final class Open implements State {
        private final SortedMap<String, String> changed = new TreeMap<>(state());
        private final List<String> routed = new ArrayList<>();
        private final List<String> failed = new ArrayList<>();

        Object call(String method, Object[] arguments) {
            if (!method.equals("close")) {
                interrupt();
            }
            return switch (method) {
                case "state" -> this;
                case "write" -> new Writer();
                case "create" -> fake(FlowFile.class, (name, none) -> null);
                case "route" ->
                    routed.addAll(List.of(text.split("\n", -1)).subList(0, (int)
                            text.chars().filter(each -> each == '\n').count()));
                case "fail" -> failed.add((String) arguments[1]);
                case "commit", "commitAndWait" -> commit(method.equals("commitAndWait"));
                case "content", "received", "count", "close" -> null;
                default -> throw new UnsupportedOperationException(method);
            };
        }

        private Object commit(boolean durably) {
            lines.addAll(routed);
            failures.addAll(failed);
            commits.add(new Commit(changed, lines.size(), failures.size()));
            interrupt();
            if (durably) {
                sync();
                interrupt();
            }
            return null;
        }

        @Override
        public Optional<String> get(String key) {
            return Optional.ofNullable(changed.get(key));
        }

        @Override
        public SortedMap<String, String> withPrefix(String prefix) {
            return new TreeMap<>(changed.subMap(prefix, prefix + Character.MAX_VALUE));
        }

        @Override
        public void put(String key, String value) {
            interrupt();
            changed.put(key, value);
        }

        @Override
        public void remove(String key) {
            interrupt();
            changed.remove(key);
        }
    }

    private final class Writer extends ContentWriter {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Override
        public void write(int value) {
            bytes.write(value);
        }

        @Override
        public void write(byte[] from, int offset, int length) {
            bytes.write(from, offset, length);
        }

        @Override
        public long size() {
            return bytes.size();
        }

        @Override
        public void append(Content content) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Content finish() {
            text = bytes.toString(UTF_8);
            return fake(Content.class, (name, none) -> null);
        }
    }
}
