package dev.millrace.processors.core;

import dev.millrace.api.Plugin;
import dev.millrace.processors.core.json.AttributesToJSON;
import dev.millrace.processors.core.json.EvaluateJsonPath;
import dev.millrace.processors.core.json.JoltTransformJSON;
import dev.millrace.processors.core.json.SplitJson;
import dev.millrace.processors.core.pace.ControlRate;
import dev.millrace.processors.core.pace.RetryFlowFile;
import java.util.List;

/** The processors for attributes, text, JSON and the pace of a flow. */
public final class CorePlugin implements Plugin {
    @Override
    public List<Class<?>> components() {
        return List.of(
                AppendToLines.class,
                AttributesToJSON.class,
                ControlRate.class,
                EvaluateJsonPath.class,
                ExtractText.class,
                GenerateFlowFile.class,
                HashContent.class,
                JoltTransformJSON.class,
                LogAttribute.class,
                LogMessage.class,
                MatchLines.class,
                ReplaceText.class,
                RetryFlowFile.class,
                RouteOnAttribute.class,
                RouteOnContent.class,
                RouteText.class,
                SplitJson.class,
                SplitText.class,
                UpdateAttribute.class);
    }
}
