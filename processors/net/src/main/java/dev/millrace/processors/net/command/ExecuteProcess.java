package dev.millrace.processors.net.command;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.processors.net.listen.Intake;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Processor(every = "1m", guarantee = Guarantee.AT_MOST_ONCE)
@Doc("""
        Runs a command at each firing, and makes a FlowFile of what it prints, if anything. That has the attribute \
        `command`. The start of standard error is logged when the command ends. For events from a command that runs \
        for good, use `ExecuteCommand`.

        A crash or a stop ends the command, and loses what it had printed and was not yet committed.""")
@Example(title = "A report every hour", yaml = "{command: [df, -P], every: 1h}")
@Example(title = "A FlowFile every ten seconds", yaml = "{command: [vmstat, '1'], batch: 10s}")
public final class ExecuteProcess implements Source {
    public record Settings(
            @Doc(Child.COMMAND_DOC) List<String> command,
            @Doc("The folder to run it in.") Optional<Path> directory,
            @Doc(Child.ENVIRONMENT_DOC) Map<String, String> environment,

            @Doc(
                    "Makes a FlowFile of the whole lines that are printed in each such span, and does not wait for the end.")
            @Min("1ms")
            Optional<Duration> batch,

            @Doc("Whether standard error is part of the output.") @Default("false")
            boolean mergeErrors,

            @Doc("Whether the output, or its last batch, goes to `failure` if the status is not 0.") @Default("true")
            boolean failOnStatus,

            @Doc("The `mime.type` of the output.") Optional<String> mimeType,

            @Doc("A command that prints more into one FlowFile is ended, and that fails.") @Default("10 GB") @Min("1 B")
            DataSize maxOutputSize)
            implements Checked {
        @Override
        public void check(Findings findings) {
            Child.check(command, environment, findings);
        }
    }

    private final Settings settings;
    private final Context context;
    private @Nullable Child running;

    /** What was read beyond the last line of a batch. */
    private byte[] rest = new byte[0];

    public ExecuteProcess(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    /** A call that failed has lost part of the output, so the rest must not pass for the whole. */
    @Override
    public void recover() {
        stop();
    }

    @Override
    public Poll poll() throws IOException, InterruptedException {
        Child child = running;
        if (child == null) {
            child = new Child(
                    Child.builder(settings.command(), settings.directory(), settings.environment())
                            .redirectErrorStream(settings.mergeErrors()),
                    context);
            child.feed(InputStream.nullInputStream());
            running = child;
        }
        try (Transaction transaction = context.begin()) {
            Content output = collect(child, transaction.write());
            Optional<String> fault = Optional.empty();
            if (child.isDone() || output.size() > settings.maxOutputSize().bytes()) {
                fault = end(child);
            } else if (settings.batch().isEmpty()) {
                return Poll.DONE;
            }
            if (output.size() > 0 || fault.isPresent()) {
                emit(output, fault, transaction);
            }
            transaction.commit();
        }
        return running == null ? Poll.DONE : Poll.MORE;
    }

    @Override
    public void stop() {
        if (running != null) {
            running.close();
            running = null;
        }
        rest = new byte[0];
    }

    /** Reads until the command ends or, once a batch is due, to the end of a line. */
    private Content collect(Child child, ContentWriter out) throws IOException, InterruptedException {
        long began = System.nanoTime();
        long span = settings.batch().map(Duration::toNanos).orElse(Long.MAX_VALUE);
        out.write(rest);
        boolean atLineEnd = rest.length == 0;
        rest = new byte[0];
        while (!child.isDone()
                && !context.isStopping()
                && out.size() <= settings.maxOutputSize().bytes()) {
            boolean due = System.nanoTime() - began >= span;
            if (due && atLineEnd) {
                break;
            }
            byte[] bytes = child.read();
            int length = due ? throughLastLine(bytes) : bytes.length;
            out.write(bytes, 0, length);
            rest = Arrays.copyOfRange(bytes, length, bytes.length);
            atLineEnd = length == 0 ? atLineEnd : bytes[length - 1] == '\n';
        }
        return out.finish();
    }

    private static int throughLastLine(byte[] bytes) {
        for (int end = bytes.length; end > 0; end--) {
            if (bytes[end - 1] == '\n') {
                return end;
            }
        }
        return bytes.length;
    }

    /** Gives the reason why the output fails, if it does. */
    private Optional<String> end(Child child) {
        String program = "'" + settings.command().get(0) + "'";
        boolean done = child.isDone();
        stop();
        if (!child.errors().isBlank()) {
            context.log().warn(program + " says: " + child.errors().strip());
        }
        if (!done) {
            return Optional.of(program + " printed more than " + settings.maxOutputSize()
                    + ". Set 'batch', or raise 'max-output-size'.");
        }
        Optional<String> fault = Optional.of(program + " ended with status " + child.status() + ".")
                .filter(text -> child.status() != 0);
        fault.ifPresent(context.log()::warn);
        return fault.filter(text -> settings.failOnStatus());
    }

    private void emit(Content output, Optional<String> fault, Transaction transaction) {
        String program = settings.command().get(0);
        Map<String, String> attributes = Intake.newFile();
        attributes.put("command", program);
        settings.mimeType().ifPresent(type -> attributes.put("mime.type", type));
        FlowFile flowFile = transaction.create(attributes, output);
        transaction.received(flowFile, "command:" + program);
        fault.ifPresentOrElse(cause -> transaction.fail(flowFile, cause), () -> transaction.route(flowFile, "success"));
    }
}
