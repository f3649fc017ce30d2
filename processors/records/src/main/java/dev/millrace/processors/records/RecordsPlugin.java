package dev.millrace.processors.records;

import dev.millrace.api.Plugin;
import java.util.List;

/** The processors that work record by record. */
public final class RecordsPlugin implements Plugin {
    @Override
    public List<Class<?>> components() {
        return List.of(
                ConvertRecord.class,
                LookupRecord.class,
                PartitionRecord.class,
                QueryRecord.class,
                SplitRecord.class,
                UpdateRecord.class,
                ValidateRecord.class);
    }
}
