package dev.millrace.compat.nifi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compat.nifi.Group.Part;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the translation of commands and HTTP takes from beyond a processor's own properties. */
final class OutsideTypesTest {
    private final Group flow = Group.flow();

    @TempDir
    Path folder;

    @Test
    void aCallThatOnlyFeedsItselfStillFiresWithItsTasks() {
        Part call = flow.processor("InvokeHTTP", "call", "HTTP URL", "http://shop.example")
                .put("schedulingPeriod", "5 min")
                .put("concurrentlySchedulableTaskCount", 4)
                .terminate("Original", "No Retry", "Failure");
        call.to(call, "Retry");
        call.to(flow.end("end"), "Response");

        Translated result = translate();

        assertThat(result.at("processors", "call", "from")).isNull();
        assertThat(result.at("processors", "call", "disabled")).isNull();
        assertThat(result.at("processors", "call", "parallel")).isEqualTo("4");
        assertThat(result.at("processors", "end", "from")).isEqualTo("call.response");
    }

    @Test
    void aCallThatIsRetriedInALoopWaitsFirst() {
        Part call = flow.processor("InvokeHTTP", "call", "HTTP URL", "http://shop.example")
                .terminate("Response", "Original", "No Retry", "Failure");
        flow.source("make", "x").to(call).to(call, "Retry");

        assertThat(translate().at("processors", "call", "retry", "on"))
                .asString()
                .contains("retry");
    }

    @Test
    void aParameterThatHoldsSeveralArgumentsIsSplitAndAnotherStaysOne() {
        flow.context("context", "many", "-a -b", "one", "x");
        flow.use("context");
        flow.processor("ExecuteProcess", "many", "Command", "ls", "Command Arguments", "#{many}")
                .terminate("success");
        flow.processor("ExecuteProcess", "one", "Command", "ls", "Command Arguments", "-l #{one}")
                .terminate("success");

        Translated result = translate();

        assertThat(result.at("processors", "many", "command")).isEqualTo(List.of("ls", "-a", "-b"));
        assertThat(result.at("processors", "one", "command")).isEqualTo(List.of("ls", "-l", "#{one}"));
    }

    @Test
    void anSslServiceBecomesTlsAndAsksForCertificatesOnlyWhereNifiDoes() {
        flow.service(
                "StandardRestrictedSSLContextService",
                "ssl",
                "Keystore Filename",
                "key.p12",
                "Truststore Filename",
                "trust.p12",
                "SSL Protocol",
                "TLSv1.3");
        flow.service("StandardHttpContextMap", "requests");
        for (String asks : List.of("No", "Want", "Need")) {
            flow.processor(
                            "HandleHttpRequest",
                            asks,
                            "SSL Context Service",
                            "id-ssl",
                            "HTTP Context Map",
                            "id-requests",
                            "Client Authentication",
                            asks + " Authentication")
                    .terminate("success");
        }

        Translated result = translate();

        assertThat(result.at("processors", "No", "tls"))
                .isEqualTo(Map.of(
                        "keystore",
                        "key.p12",
                        "keystore-password",
                        "#{ssl.keystore-password}",
                        "protocols",
                        "TLSv1.3"));
        assertThat(result.at("processors", "Want", "tls", "require-certificate"))
                .isEqualTo("false");
        assertThat(result.at("processors", "Need", "tls", "truststore")).isEqualTo("trust.p12");
        assertThat(result.at("processors", "Need", "tls", "require-certificate"))
                .isNull();
    }

    @Test
    void aSensitivePropertyOfTheUsersOwnBecomesAParameterThoughTheExportLacksIt() {
        Map<String, Object> sensitive = Map.of("sensitive", true);
        flow.processor("InvokeHTTP", "call", "HTTP URL", "http://shop.example")
                .put("propertyDescriptors", Map.of("X-Key", sensitive, "Request Password", sensitive));
        flow.processor("ExecuteProcess", "run", "Command", "ls", "OLD", "enc{0a1b}")
                .put("propertyDescriptors", Map.of("TOKEN", sensitive, "Command", Map.of("sensitive", false)));

        Translated result = translate();

        assertThat(result.at("processors", "call", "secret-headers")).isEqualTo(Map.of("X-Key", "#{call.x-key}"));
        assertThat(result.at("processors", "run", "environment"))
                .isEqualTo(Map.of("OLD", "#{run.old}", "TOKEN", "#{run.token}"));
    }

    private Translated translate() {
        Translated result = Translated.of(flow.write(folder));
        assertThat(result.errors()).isEmpty();
        return result;
    }
}
