package dev.millrace.compat.nifi;

import dev.millrace.compat.nifi.read.MalformedException;
import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.compat.nifi.translate.Result;
import dev.millrace.compat.nifi.translate.Translator;
import dev.millrace.compat.nifi.types.Types;
import dev.millrace.flow.model.FlowFormat;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problem;
import java.io.IOException;
import java.util.Set;
import java.util.function.Consumer;

/** Reads NiFi's flow definitions, registry snapshots, XML templates, and its own {@code flow.json} and {@code flow.xml}. */
public final class NifiFormat implements FlowFormat {
    @Override
    public boolean claims(String fileName, byte[] start) {
        return NifiFile.looksLikeOne(start);
    }

    @Override
    public Node.Fields read(Request request, Consumer<Problem> problems) throws IOException {
        try {
            Result result = Translator.translate(NifiFile.read(request.file()), Types.all(), Set.of());
            result.problems().forEach(problems);
            return result.flow();
        } catch (MalformedException e) {
            problems.accept(e.problem());
            return Nodes.fields(e.problem().location()).build();
        }
    }
}
