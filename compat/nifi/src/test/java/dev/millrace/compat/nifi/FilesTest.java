package dev.millrace.compat.nifi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kinds of file that NiFi writes, and files that are damaged. */
final class FilesTest {
    private static final String GROUP = """
            {"name": "top", "variables": {"greeting": "hé"},
             "processors": [{"identifier": "p", "name": "make", "type": "org.apache.nifi.x.GenerateFlowFile",
               "properties": {"generate-ff-custom-text": "${greeting}", "mime-type": null},
               "schedulingPeriod": "5 min", "scheduledState": "RUNNING", "position": {"x": 10.4, "y": -20}}],
             "labels": [{"label": "Read #{me}", "position": {"x": 0, "y": 1}, "width": 90, "height": 40, "style": {"background-color": "#fff7d7"}}],
             "connections": [{"source": {"id": "p"}, "destination": {"id": "i", "groupId": "g"},
               "selectedRelationships": ["success"], "backPressureObjectThreshold": 20000}],
             "processGroups": [{"identifier": "g", "name": "inner",
               "inputPorts": [{"identifier": "i", "name": "in", "scheduledState": "RUNNING"}],
               "processors": [{"identifier": "l", "name": "log", "type": "org.apache.nifi.x.LogMessage",
                 "autoTerminatedRelationships": ["success"], "scheduledState": "RUNNING"}],
               "connections": [{"source": {"id": "i"}, "destination": {"id": "l"}}]}]}""";
    private static final String DEFINITION = "{\"flowContents\": " + GROUP + "}";
    private static final String TEMPLATE = """
            <?xml version="1.0" encoding="UTF-8"?>
            <template><name>top</name><snippet>
              <variables><entry><key>greeting</key><value>hé</value></entry></variables>
              <processors><id>p</id><name>make</name><type>org.apache.nifi.x.GenerateFlowFile</type>
                <config><schedulingPeriod>5 min</schedulingPeriod><properties>
                  <entry><key>generate-ff-custom-text</key><value>${greeting}</value></entry>
                  <entry><key>mime-type</key></entry></properties></config>
                <relationships><autoTerminate>false</autoTerminate><name>success</name></relationships>
                <state>STOPPED</state><position><x>10.4</x><y>-20</y></position></processors><labels>
                <position><x>0</x><y>1</y></position><label>Read #{me}</label><width>90</width><height>40</height>
                <style><entry><key>background-color</key><value>#fff7d7</value></entry></style></labels>
              <connections><source><id>p</id></source><destination><id>i</id><groupId>g</groupId></destination>
                <selectedRelationships>success</selectedRelationships>
                <backPressureObjectThreshold>20000</backPressureObjectThreshold></connections>
              <processGroups><id>g</id><name>inner</name><contents>
                <inputPorts><id>i</id><name>in</name></inputPorts>
                <processors><id>l</id><name>log</name><type>org.apache.nifi.x.LogMessage</type>
                  <relationships><autoTerminate>true</autoTerminate><name>success</name></relationships></processors>
                <connections><source><id>i</id></source><destination><id>l</id></destination></connections>
              </contents></processGroups>
            </snippet></template>""";
    private static final String FLOW_XML = """
            <flowController><rootGroup><name>top</name><variable name="greeting" value="hé"/>
              <processor><id>p</id><name>make</name><class>org.apache.nifi.x.GenerateFlowFile</class>
                <schedulingPeriod>5 min</schedulingPeriod><scheduledState>RUNNING</scheduledState>
                <property><name>generate-ff-custom-text</name><value>${greeting}</value></property>
                <position x="10.4" y="-20"/></processor>
              <label><position x="0" y="1"/><size width="90" height="40"/><value>Read #{me}</value>
                <styles><style name="background-color">#fff7d7</style></styles></label>
              <connection><sourceId>p</sourceId><destinationId>i</destinationId><destinationGroupId>g</destinationGroupId>
                <relationship>success</relationship><maxWorkQueueSize>20000</maxWorkQueueSize></connection>
              <processGroup><id>g</id><name>inner</name>
                <inputPort><id>i</id><name>in</name><scheduledState>RUNNING</scheduledState></inputPort>
                <processor><id>l</id><name>log</name><class>org.apache.nifi.x.LogMessage</class>
                  <scheduledState>RUNNING</scheduledState>
                  <autoTerminatedRelationship>success</autoTerminatedRelationship></processor>
                <connection><sourceId>i</sourceId><destinationId>l</destinationId><relationship/></connection>
              </processGroup>
            </rootGroup></flowController>""";

    @TempDir
    Path folder;

    private Translated read(byte[] bytes) throws IOException {
        return Translated.of(Files.write(folder.resolve("flow"), bytes));
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(bytes);
        }
        return zipped.toByteArray();
    }

    @Test
    void everyKindOfFileGivesTheSameFlow() throws IOException {
        Translated definition = read(DEFINITION.getBytes(UTF_8));
        String registry = """
                {"snapshots": [{"snapshotMetadata": {"version": 10}, "flowContents": %s},
                               {"snapshotMetadata": {"version": 9}, "flowContents": {}}]}""".formatted(GROUP);

        assertThat(definition.problems()).isEmpty();
        assertThat(definition.at("parameters", "greeting")).isEqualTo("hé");
        assertThat(definition.at("groups", "inner", "processors", "log", "from", "max-count"))
                .isEqualTo("20000");
        assertThat(definition.at("layout"))
                .hasToString("{positions={make={x=10, y=-20}}, labels={note-1={x=0, y=1, width=90, height=40,"
                        + " color=#fff7d7, text=Read ##{me}}}}");
        for (byte[] other : List.of(
                ("\uFEFF" + DEFINITION.replace("\n", "\r\n")).getBytes(UTF_8),
                DEFINITION.getBytes(UTF_16),
                registry.getBytes(UTF_8),
                ("{\"header\": {}, \"content\": {\"componentType\": \"PROCESS_GROUP\", " + GROUP.substring(1) + "}")
                        .getBytes(UTF_8),
                gzip(("{\"rootGroup\": " + GROUP + "}").getBytes(UTF_8)),
                TEMPLATE.getBytes(UTF_8),
                gzip(FLOW_XML.getBytes(UTF_8)))) {
            Translated result = read(other);
            assertThat(result.problems()).isEmpty();
            assertThat(result.at()).isEqualTo(definition.at());
        }
    }

    @Test
    void leavesAMillraceFlowThatIsWrittenAsJsonAlone() throws IOException {
        String own = "{\"processors\": {\"make\": {\"type\": \"GenerateFlowFile\", \"drop\": \"success\"}}}";

        assertThat(read(own.getBytes(UTF_8)).problems()).isEmpty();
    }

    @Test
    void namesTheCauseOfEachDamage() throws IOException {
        assertRefused(DEFINITION.substring(0, DEFINITION.indexOf("\"connections\"")), 6, "ends in the middle");
        assertRefused(DEFINITION.replace("\"5 min\"", "hunter2"), 4, "text needs double quotes");
        assertRefused(DEFINITION.replace("10.4", "NaN"), 4, "token 'NaN'.");
        assertRefused(DEFINITION + DEFINITION, 12, "More text follows");
        assertRefused(DEFINITION.replace("[\"success\"], \"back", "7, \"back"), 7, "NiFi writes a list here");
        assertRefused("{\"name\": \"package\"}", 1, "not a NiFi flow");
        assertRefused("{\"a\": " + "[".repeat(5000), 1, "nested deeper than 200");
        assertRefused("<a>".repeat(5000), 1, "nested deeper than 200");
        assertRefused("<project/>", 1, "starts with <project>");
        assertRefused(TEMPLATE.replace("</snippet>", ""), 21, "not valid XML");
        assertRefused("<!DOCTYPE t [<!ENTITY e 'x'>]><template><snippet>&e;</snippet></template>", 1, "DOCTYPE");
        assertRefused(DEFINITION.getBytes(ISO_8859_1), 1, "not UTF-8");
        assertRefused(Arrays.copyOf(gzip(DEFINITION.getBytes(UTF_8)), 100), 1, "damaged or cut short");
        assertRefused(gzip(new byte[65 << 20]), 1, "larger than 64 MB");
    }

    private void assertRefused(String text, int line, String cause) throws IOException {
        assertRefused(text.getBytes(UTF_8), line, cause);
    }

    private void assertRefused(byte[] bytes, int line, String cause) throws IOException {
        List<Problem> problems = read(bytes).problems();
        assertThat(problems).as(cause).singleElement().asString().contains(":" + line + ":", "error", cause);
        assertThat(problems.get(0).message()).doesNotContain("hunter2");
    }
}
