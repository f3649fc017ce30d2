package dev.millrace.processors.batch;

import dev.millrace.api.Plugin;
import java.util.List;

/** The processors that merge, pack, unpack and compress. */
public final class BatchPlugin implements Plugin {
    @Override
    public List<Class<?>> components() {
        return List.of(CompressContent.class, MergeContent.class, MergeRecord.class, UnpackContent.class);
    }
}
