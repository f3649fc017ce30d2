package dev.millrace.formats;

import dev.millrace.api.Plugin;
import dev.millrace.formats.avro.AvroReader;
import dev.millrace.formats.avro.AvroWriter;
import dev.millrace.formats.csv.CSVReader;
import dev.millrace.formats.csv.CSVWriter;
import dev.millrace.formats.grok.GrokReader;
import dev.millrace.formats.json.JSONReader;
import dev.millrace.formats.json.JSONWriter;
import dev.millrace.formats.parquet.ParquetReader;
import dev.millrace.formats.parquet.ParquetWriter;
import dev.millrace.formats.schema.SchemaRegistry;
import dev.millrace.formats.text.TextWriter;
import java.util.List;

/** The record readers and writers, and the schema registry. */
public final class FormatsPlugin implements Plugin {
    @Override
    public List<Class<?>> components() {
        return List.of(
                CSVReader.class,
                CSVWriter.class,
                JSONReader.class,
                JSONWriter.class,
                AvroReader.class,
                AvroWriter.class,
                ParquetReader.class,
                ParquetWriter.class,
                GrokReader.class,
                TextWriter.class,
                SchemaRegistry.class);
    }
}
