package dev.millrace.compat.nifi.state;

import dev.millrace.compat.nifi.state.Logs.Change;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.wali.UpdateType;

/** Reads the log of local state, in which each change holds the whole state of one component. */
final class StateDecoder extends Logs.Decoder<Map<String, String>> {
    @Override
    public Change<Map<String, String>> deserializeRecord(DataInputStream in, int version) throws IOException {
        String component = in.readUTF();
        UpdateType type = UpdateType.valueOf(in.readUTF());
        Map<String, String> state = new TreeMap<>();
        if (type != UpdateType.DELETE) {
            in.skipNBytes(Long.BYTES); // the state's own version
            for (int left = in.readInt(); left > 0; left--) {
                state.put(optionalText(in), optionalText(in));
            }
        }
        return new Change<>(component, type, state, "");
    }

    private static String optionalText(DataInputStream in) throws IOException {
        return in.readBoolean() ? in.readUTF() : "";
    }
}
