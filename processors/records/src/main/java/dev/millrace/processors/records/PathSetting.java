package dev.millrace.processors.records;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.settings.Checked;
import dev.millrace.formats.schema.Memo;

/** Record paths that a setting gives as expressions, so that they may depend on attributes. */
final class PathSetting {
    private final String setting;
    private final Memo<String, RecordPath> paths = new Memo<>(RecordPath::parse);

    PathSetting(String setting) {
        this.setting = setting;
    }

    static void check(String setting, Expression path, Checked.Findings findings) {
        try {
            path.constant().ifPresent(RecordPath::parse);
        } catch (IllegalArgumentException e) {
            findings.error(setting, "'" + setting + "' " + e.getMessage());
        }
    }

    RecordPath of(Expression path, FlowFile input) {
        try {
            return paths.get(path.evaluate(input));
        } catch (IllegalArgumentException e) {
            throw new DataException("'" + setting + "' " + e.getMessage(), e);
        }
    }
}
