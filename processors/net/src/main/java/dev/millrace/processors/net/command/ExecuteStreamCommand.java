package dev.millrace.processors.net.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

@Processor(
        relationships = {ExecuteStreamCommand.OUTPUT, "original"},
        failures = ExecuteStreamCommand.NONZERO,
        guarantee = Guarantee.AT_LEAST_ONCE)
@Doc("""
        Runs a command for each FlowFile, with the content on its standard input. What it prints goes to \
        `output stream`, or to `nonzero status`. That and the original have `execution.command`, `execution.status` \
        and `execution.error`, which is the first 4,000 bytes of standard error. While the program is missing, the \
        input waits.

        At least once: a command that a crash or a stop cuts short runs again. Its output is stored only once.""")
@Example(title = "Convert an encoding", yaml = "command: [iconv, -f, '${charset}', -t, UTF-8]")
@Example(title = "Note a checksum", yaml = "{command: [sha256sum], output-attribute: sha256, max-attribute-size: 64 B}")
public final class ExecuteStreamCommand implements Task {
    static final String OUTPUT = "output stream";
    static final String NONZERO = "nonzero status";

    public record Settings(
            @Doc(Child.COMMAND_DOC + " Each item is one argument, whatever an attribute in it holds. Put `--` before "
                    + "one that could pass for an option.")
            List<Expression> command,

            @Doc("The folder to run it in, which is made if it is missing.")
            Optional<Expression> directory,

            @Doc(Child.ENVIRONMENT_DOC) Map<String, String> environment,

            @Doc("Whether the command gets the content.") @Default("true")
            boolean stdin,

            @Doc("Puts the output in this attribute of the original, whatever the status, and makes no other FlowFile.")
            Optional<String> outputAttribute,

            @Doc("That attribute takes only so much of the output.") @Default("256 B") @Min("1 B") @Max("16 MB")
            DataSize maxAttributeSize,

            @Doc("The `mime.type` of the output.") Optional<String> mimeType,

            @Doc("A command that runs longer is ended, and its input fails.") @Default("1h") @Min("1ms")
            Duration timeout,

            @Doc("A command that prints more is ended, and its input fails.") @Default("10 GB") @Min("1 B")
            DataSize maxOutputSize)
            implements Checked {
        @Override
        public void check(Findings findings) {
            Child.check(command, environment, findings);
            if (!command.isEmpty() && command.get(0).constant().isEmpty()) {
                findings.warning("command", "An attribute chooses the program, so whoever sets it can run anything.");
            }
        }
    }

    private final Settings settings;
    private final Context context;

    public ExecuteStreamCommand(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    public void run() throws IOException, InterruptedException {
        try (Transaction transaction = context.begin()) {
            Optional<FlowFile> input = transaction.take();
            try {
                if (input.isPresent() && !execute(input.get(), transaction)) {
                    return;
                }
            } catch (DataException e) {
                transaction.fail(input.orElseThrow(), String.valueOf(e.getMessage()));
            }
            transaction.commit();
        }
    }

    /** Says false if the flow stopped first. */
    private boolean execute(FlowFile input, Transaction transaction) throws IOException, InterruptedException {
        List<String> command =
                settings.command().stream().map(word -> text(word, input)).toList();
        ContentWriter out = transaction.write();
        Child child = start(command, input);
        try (child) {
            child.feed(settings.stdin() ? input.content().open() : InputStream.nullInputStream());
            long began = System.nanoTime();
            while (!child.isDone()) {
                out.write(child.read());
                if (context.isStopping() && !child.isDone()) {
                    return false;
                } else if (System.nanoTime() - began > settings.timeout().toNanos()) {
                    throw new DataException("'" + command.get(0)
                            + "' was ended at its time limit. If it needs longer, raise 'timeout'.");
                } else if (out.size() > settings.maxOutputSize().bytes()) {
                    throw new DataException("'" + command.get(0) + "' printed more than " + settings.maxOutputSize()
                            + ". Raise 'max-output-size'.");
                }
            }
        }
        FlowFile original = input.with(Map.of(
                "execution.command", command.get(0),
                "execution.status", Integer.toString(child.status()),
                "execution.error", child.errors()));
        route(original, out.finish(), child.status(), transaction);
        return true;
    }

    private void route(FlowFile original, Content output, int status, Transaction transaction) throws IOException {
        if (settings.outputAttribute().isPresent()) {
            try (InputStream in = output.open()) {
                String text = new String(
                        in.readNBytes((int) settings.maxAttributeSize().bytes()), UTF_8);
                transaction.route(original.with(settings.outputAttribute().get(), text), "original");
            }
            return;
        }
        FlowFile result = transaction.fork(original, output).with(original.attributes());
        transaction.route(
                settings.mimeType().map(type -> result.with("mime.type", type)).orElse(result),
                status == 0 ? OUTPUT : NONZERO);
        transaction.route(original, "original");
    }

    /** A command that cannot start is an outage only if no FlowFile could make it start. */
    private Child start(List<String> command, FlowFile input) {
        Optional<Path> directory = settings.directory()
                .map(path -> text(path, input))
                .filter(path -> !path.isBlank())
                .map(Path::of);
        try {
            directory.ifPresent(path -> path.toFile().mkdirs());
            return new Child(Child.builder(command, directory, settings.environment()), context);
        } catch (UnavailableException e) {
            boolean fixed = Stream.concat(Stream.of(settings.command().get(0)), settings.directory().stream())
                    .allMatch(part -> part.constant().isPresent());
            boolean tooLong = String.valueOf(e.getMessage()).contains("error=7,");
            throw fixed && !tooLong ? e : new DataException(String.valueOf(e.getMessage()), e);
        }
    }

    private static String text(Expression word, FlowFile input) {
        String text = word.evaluate(input);
        if (text.indexOf('\0') >= 0) {
            throw new DataException("An attribute holds a NUL character, which no command can be given.");
        }
        return text;
    }
}
