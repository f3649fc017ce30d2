package dev.millrace.processors.core;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Security;
import java.util.HexFormat;
import java.util.TreeSet;

/** Puts a hash of the content in an attribute. */
@Processor
@Doc("""
        Puts a hash of the content in an attribute, in lower-case hexadecimal.

        A crash loses and repeats nothing.""")
@Example(title = "A checksum to compare with md5sum's", yaml = "{algorithm: MD5, attribute: md5}")
public final class HashContent implements Step {
    public record Settings(
            @Doc("One of Java's algorithms, such as `MD5`, `SHA-1`, `SHA-512` or `SHA3-256`.") @Default("SHA-256")
            String algorithm,

            @Doc("The attribute that gets the hash.") @Default("hash.value")
            String attribute,

            @Doc("Whether a FlowFile with no content goes to `failure`.") @Default("false")
            boolean failWhenEmpty)
            implements Checked {
        @Override
        public void check(Findings findings) {
            try {
                MessageDigest.getInstance(algorithm);
            } catch (NoSuchAlgorithmException e) {
                String known = String.join(", ", new TreeSet<>(Security.getAlgorithms("MessageDigest")));
                findings.error("algorithm", "'algorithm' is '" + algorithm + "', which is none of " + known + ".");
            }
        }
    }

    private final Settings settings;

    public HashContent(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        if (settings.failWhenEmpty() && input.content().size() == 0) {
            outputs.fail(input, "It has no content, and 'fail-when-empty' is set.");
            return;
        }
        MessageDigest digest = digest();
        try (InputStream in = new DigestInputStream(input.content().open(), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        outputs.route(input.with(settings.attribute(), HexFormat.of().formatHex(digest.digest())), "success");
    }

    private MessageDigest digest() {
        try {
            return MessageDigest.getInstance(settings.algorithm());
        } catch (NoSuchAlgorithmException refusedByTheCheck) {
            throw new IllegalStateException(refusedByTheCheck);
        }
    }
}
