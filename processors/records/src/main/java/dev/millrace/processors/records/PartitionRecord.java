package dev.millrace.processors.records;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.record.BadRecordException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordScan;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Processor(relationships = {"success", "original"})
@Doc("""
        Puts records that have the same values into one FlowFile, which gets those values as attributes. A value that \
        is null, a list or a record sets none. Each also has `record.count`, `mime.type`, `fragment.identifier`, \
        `fragment.index` (from 0) and `fragment.count`. The input is read once for every 250 partitions.

        A crash loses and repeats nothing: all partitions of one input commit together.""")
@Example(title = "One FlowFile for each country and day", yaml = """
        reader: {type: CSVReader}
        writer: {type: CSVWriter}
        by:
          country: /country
          day: substringBefore(/ordered_at, ' ')""")
public final class PartitionRecord implements Step {
    /** Each open writer has buffers, so memory would otherwise grow with the number of partitions. */
    private static final int MAX_OPEN = 250;

    public record Settings(
            @Doc("How the input is read.") RecordReader reader,
            @Doc("How the output is written.") RecordWriter writer,

            @Doc("Record paths, by the name of the attribute that gets their value.")
            Map<String, Expression> by,

            @Doc("An input that would give more partitions fails.") @Default("10000") @Min("1")
            int maxPartitions,

            @Doc(OnBadRecord.DOC) @Default("fail-record") OnBadRecord onBadRecord)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (by.isEmpty()) {
                findings.error("by", "'by' needs a name and a record path, such as 'country: /country'.");
            }
            by.values().forEach(path -> PathSetting.check("by", path, findings));
        }
    }

    private final Settings settings;
    private final PathSetting paths = new PathSetting("by");

    public PartitionRecord(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        Fragments partitions = new Fragments(input, outputs, settings.maxPartitions(), "max-partitions");
        try (RecordScan scan = new RecordScan(settings.reader(), input, settings.onBadRecord(), outputs)) {
            Sorting sorting = new Sorting(input, outputs, scan.schema());
            for (Row row = scan.next(); row != null; row = scan.next()) {
                Optional<String> fault = sorting.add(row);
                if (fault.isPresent()) {
                    scan.reject(fault.get());
                }
            }
            while (sorting.finishPass(partitions)) {
                readAgain(input, sorting, scan);
            }
            scan.finish();
        }
        FlowFile unused = partitions.route("success", 0);
        outputs.route(input, "original");
    }

    @Override
    public boolean splits() {
        return true;
    }

    private void readAgain(FlowFile input, Sorting sorting, RecordScan first) throws IOException {
        try (Rows rows = settings.reader().open(RecordInput.of(input))) {
            for (long number = 1; true; number++) {
                Row row;
                try {
                    row = rows.next();
                } catch (BadRecordException e) {
                    continue; // the first pass set it aside
                }
                if (row == null) {
                    return;
                }
                Optional<String> fault = sorting.add(row);
                if (fault.isPresent()) {
                    first.reject(number, fault.get());
                }
            }
        }
    }

    /** The partitions of one input. They are numbered as they are first seen, and each pass writes the next few. */
    private final class Sorting {
        private final FlowFile input;
        private final Outputs outputs;
        private final Schema schema;
        private final List<RecordPath> by;
        private final Map<List<List<@Nullable Object>>, Integer> numbers = new HashMap<>();
        private final Map<List<List<@Nullable Object>>, RecordOutput> open = new LinkedHashMap<>();
        private int done;

        Sorting(FlowFile input, Outputs outputs, Schema schema) {
            this.input = input;
            this.outputs = outputs;
            this.schema = schema;
            this.by = settings.by().values().stream()
                    .map(path -> paths.of(path, input))
                    .toList();
        }

        /** Writes the row if its partition belongs to this pass, and says why it is bad, once, if it is. */
        Optional<String> add(Row row) throws IOException {
            List<List<@Nullable Object>> key;
            try {
                key = by.stream().map(path -> values(path, row)).toList();
            } catch (DataException e) {
                return Optional.of(String.valueOf(e.getMessage())).filter(cause -> done == 0);
            }
            int number = numbers.computeIfAbsent(key, unseen -> numbers.size());
            if (number >= settings.maxPartitions()) {
                throw new DataException("The records fall into more than " + settings.maxPartitions()
                        + " partitions. Raise 'max-partitions', or check 'by'.");
            } else if (number < done || number >= done + MAX_OPEN) {
                return Optional.empty();
            }
            RecordOutput output = open.get(key);
            if (output == null) {
                output = new RecordOutput(settings.writer(), schema, Expression.Scope.of(input), outputs);
                open.put(key, output);
            }
            try {
                output.write(row);
                return Optional.empty();
            } catch (DataException e) {
                return Optional.of(String.valueOf(e.getMessage()));
            }
        }

        /** Completes this pass's partitions, and says whether there are others. */
        boolean finishPass(Fragments partitions) throws IOException {
            for (Map.Entry<List<List<@Nullable Object>>, RecordOutput> partition : open.entrySet()) {
                RecordOutput output = partition.getValue();
                Content content = output.finish();
                if (output.count() > 0) {
                    Map<String, String> attributes = attributes(partition.getKey());
                    attributes.putAll(output.attributes());
                    partitions.add(content, attributes);
                    outputs.count("records", output.count());
                }
            }
            open.clear();
            done += MAX_OPEN;
            return done < numbers.size();
        }

        private Map<String, String> attributes(List<List<@Nullable Object>> key) {
            Map<String, String> attributes = new HashMap<>();
            Iterator<List<@Nullable Object>> selections = key.iterator();
            for (String name : settings.by().keySet()) {
                List<@Nullable Object> values = selections.next();
                Object value = values.size() == 1 ? values.get(0) : null;
                if (value != null
                        && !(value instanceof List
                                || value instanceof Map
                                || value instanceof Row
                                || value instanceof ByteBuffer)) {
                    attributes.put(name, String.valueOf(Conversions.STANDARD.convert(value, Type.STRING, name)));
                }
            }
            return attributes;
        }

        private List<@Nullable Object> values(RecordPath path, Row row) {
            List<@Nullable Object> values = new ArrayList<>(1);
            for (RecordPath.Match match : path.select(row)) {
                values.add(match.value() instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : match.value());
            }
            return values;
        }
    }
}
