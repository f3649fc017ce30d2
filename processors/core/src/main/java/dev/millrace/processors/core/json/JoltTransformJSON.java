package dev.millrace.processors.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.bazaarvoice.jolt.Chainr;
import com.bazaarvoice.jolt.chainr.spec.ChainrEntry;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

@Processor
@Doc("""
        Reshapes a JSON document by a [Jolt](https://github.com/bazaarvoice/jolt) specification, and sets \
        `mime.type`. Only Jolt's own operations can be used. JSON may be nested 500 levels deep.

        A crash loses and repeats nothing.""")
@Example(title = "Pick and rename fields", yaml = """
        operation: shift
        spec: '{"id": "order", "customer": {"name": "buyer"}}'""")
@Example(title = "Stamp the source", yaml = """
        spec: '[{"operation": "default", "spec": {"source": "${filename:escapeJson()}"}}]'""")
public final class JoltTransformJSON implements Step {
    /** What a specification is for. */
    public enum Operation {
        CHAIN,
        SHIFT,
        DEFAULT,
        REMOVE,
        CARDINALITY,
        SORT,
        MODIFY_DEFAULT,
        MODIFY_DEFINE,
        MODIFY_OVERWRITE;

        private String inChain() {
            String word = name().toLowerCase(Locale.ROOT).replace('_', '-');
            return word.startsWith("modify") ? word + "-beta" : word;
        }
    }

    public record Settings(
            @Doc("`chain` takes a list of operations, each with its `spec`. Any other is that one operation.")
            @Default("chain")
            Operation operation,

            @Doc("The specification, as JSON that may have comments. An attribute's value is put in as it is, so pass "
                    + "text through `escapeJson()`.")
            Optional<Expression> spec,

            @Doc("A file with the specification, in UTF-8. It is read once.")
            Optional<Path> specFile,

            @Doc("Indents the result for people to read.") @Default("false")
            boolean pretty,

            @Doc(Json.MAX_SIZE_DOC) @Default("32 MB") @Min("1 B")
            DataSize maxSize)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (operation != Operation.SORT && spec.isPresent() == specFile.isPresent()) {
                findings.error("spec", "Jolt needs either 'spec' or 'spec-file'.");
            }
            specFile.filter(file -> !Files.exists(file))
                    .ifPresent(file -> findings.warning("spec-file", "The file " + file + " does not exist here."));
            try {
                spec.flatMap(Expression::constant).ifPresent(text -> Compiled.of(operation, text));
            } catch (DataException e) {
                findings.error("spec", String.valueOf(e.getMessage()));
            }
        }
    }

    private final Settings settings;
    private volatile @Nullable Compiled last;

    public JoltTransformJSON(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        Chainr chain = compiled(input).chain();
        Object document = Json.only(input.content(), settings.maxSize());
        Object result;
        try {
            result = chain.transform(document);
        } catch (RuntimeException e) {
            throw new DataException("The specification does not suit the document: " + e, e);
        }
        outputs.route(Json.replace(input, result, settings.pretty(), outputs), "success");
    }

    private Compiled compiled(FlowFile input) {
        Compiled known = last;
        Optional<String> text = settings.spec().map(spec -> spec.evaluate(input));
        if (known == null || !text.map(known.text()::equals).orElse(true)) {
            known = Compiled.of(
                    settings.operation(),
                    text.or(() -> settings.specFile().map(this::read)).orElse(""));
            last = known;
        }
        return known;
    }

    private String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UnavailableException("Cannot read " + file + " as UTF-8: " + e + ". Check 'spec-file'.", e);
        }
    }

    private record Compiled(String text, Chainr chain) {
        static Compiled of(Operation operation, String text) {
            try {
                Object spec = operation == Operation.SORT
                        ? Map.of()
                        : Json.MAPPER
                                .readerFor(Object.class)
                                .with(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                                .readValue(text.getBytes(UTF_8));
                Object chain = operation == Operation.CHAIN
                        ? spec
                        : List.of(Map.of("operation", operation.inChain(), "spec", spec));
                requireStock(chain);
                return new Compiled(text, Chainr.fromSpec(chain));
            } catch (JsonProcessingException e) {
                throw new DataException("The specification cannot be read as JSON" + Json.fault(e), e);
            } catch (IOException | RuntimeException e) {
                Throwable root = e;
                while (root.getCause() != null) {
                    root = root.getCause();
                }
                throw new DataException("The specification is faulty: " + root.getMessage(), e);
            }
        }

        /** Jolt would take any other name for a class, and load it. */
        private static void requireStock(Object chain) {
            for (Object entry : chain instanceof List<?> list ? list : List.of()) {
                if (entry instanceof Map<?, ?> map
                        && map.get("operation") instanceof String name
                        && !ChainrEntry.STOCK_TRANSFORMS.containsKey(name)) {
                    throw new IllegalArgumentException("Jolt has no operation '" + name + "'. It has "
                            + String.join(", ", new TreeSet<>(ChainrEntry.STOCK_TRANSFORMS.keySet())) + ".");
                }
            }
        }
    }
}
