package dev.millrace.compat.flume;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class HdfsKeysTest {
    private Rig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new Rig(folder);
    }

    @Test
    void aPrincipalAndAKeytabBecomeALogin() {
        String config = hdfs("kerberosPrincipal = etl@EXAMPLE.COM", "kerberosKeytab = /keys/etl", "proxyUser = web");

        assertThat(rig.settings(config, "sinks/k"))
                .contains("hadoop: {kerberos: {type: KerberosLogin, principal: etl@EXAMPLE.COM, keytab: /keys/etl},"
                        + " proxy-user: web}");
        assertThat(rig.problems(config)).singleElement().asString().contains("warning", "/keys/etl cannot be read");
    }

    @Test
    void aProxyUserNeedsNoLogin() {
        assertThat(rig.settings(hdfs("proxyUser = web"), "sinks/k")).contains("hadoop: {proxy-user: web}");
    }

    @ParameterizedTest
    @CsvSource({
        "kerberosPrincipal = etl@EXAMPLE.COM, has no 'hdfs.kerberosKeytab'",
        "kerberosKeytab = /keys/etl,          has no 'hdfs.kerberosPrincipal'",
        "writeFormat = Avro,                  hdfs.writeFormat",
    })
    void refusesHalfALoginAndAnUnknownWriteFormat(String key, String words) {
        assertThat(rig.problems(hdfs(key)))
                .anySatisfy(problem -> assertThat(problem).contains("error", words));
    }

    @Test
    void writesSequenceFilesUnlessToldOtherwise() {
        assertThat(rig.settings(hdfs(), "sinks/k"))
                .contains("format: sequence-bytes")
                .doesNotContain("suffix");
        assertThat(rig.settings(hdfs("fileType = SequenceFile", "writeFormat = Text"), "sinks/k"))
                .contains("format: sequence-text");
        assertThat(rig.settings(hdfs("fileType = DataStream", "writeFormat = Text"), "sinks/k"))
                .doesNotContain("sequence");
    }

    @ParameterizedTest
    @CsvSource({"gzip, .gz", "BZip2Codec, .bz2", "org.apache.hadoop.io.compress.DefaultCodec, .deflate"})
    void aCompressedSequenceFileEndsAsItsCodecSaysUnlessItHasASuffix(String codec, String suffix) {
        String config = hdfs("codeC = " + codec);

        assertThat(rig.problems(config)).isEmpty();
        assertThat(rig.settings(config, "sinks/k")).contains("compression: " + codec, "suffix: " + suffix);
        assertThat(rig.settings(hdfs("codeC = " + codec, "fileSuffix = .seq"), "sinks/k"))
                .contains("suffix: .seq");
    }

    private static String hdfs(String... keys) {
        return Rig.SPOOL_TO_HDFS + Rig.keys("a.sinks.k.hdfs.", keys);
    }
}
