package dev.millrace.processors.records;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordScan;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.io.IOException;

@Processor(relationships = {"splits", "original"})
@Doc("""
        Cuts records into FlowFiles of so many each. Each has `record.count`, `mime.type`, `fragment.identifier`, \
        `fragment.index` (from 0), `fragment.count` and `segment.original.filename`.

        A crash loses and repeats nothing: all splits of one input commit together.""")
@Example(title = "Batches for an API", yaml = """
        reader: {type: CSVReader}
        writer: {type: JSONWriter}
        records: 500""")
public final class SplitRecord implements Step {
    public record Settings(
            @Doc("How the input is read.") RecordReader reader,
            @Doc("How the output is written.") RecordWriter writer,
            @Doc("The most records in a split.") Expression records,

            @Doc(Fragments.MAX_DOC) @Default("100000") @Min("1")
            int maxSplits,

            @Doc(OnBadRecord.DOC) @Default("fail-record") OnBadRecord onBadRecord)
            implements Checked {
        @Override
        public void check(Findings findings) {
            try {
                records.constant().ifPresent(SplitRecord::count);
            } catch (DataException e) {
                findings.error("records", String.valueOf(e.getMessage()));
            }
        }
    }

    private final Settings settings;

    public SplitRecord(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        long most = count(settings.records().evaluate(input));
        Fragments splits = new Fragments(input, outputs, settings.maxSplits(), "max-splits");
        try (RecordScan scan = new RecordScan(settings.reader(), input, settings.onBadRecord(), outputs)) {
            for (Row row = scan.next(); row != null; ) {
                RecordOutput split =
                        new RecordOutput(settings.writer(), scan.schema(), Expression.Scope.of(input), outputs);
                for (; row != null && split.count() < most; row = scan.next()) {
                    try {
                        split.write(row);
                    } catch (DataException e) {
                        scan.reject(String.valueOf(e.getMessage()));
                    }
                }
                Content content = split.finish();
                if (split.count() > 0) {
                    splits.add(content, split.attributes());
                    outputs.count("records", split.count());
                }
            }
            scan.finish();
        }
        outputs.route(splits.route("splits", 0), "original");
    }

    @Override
    public boolean splits() {
        return true;
    }

    private static long count(String text) {
        if (!text.strip().matches("0*[1-9]\\d{0,17}")) {
            throw new DataException("'records' needs a whole number from 1 on, but is '" + text + "'.");
        }
        return Long.parseLong(text.strip());
    }
}
