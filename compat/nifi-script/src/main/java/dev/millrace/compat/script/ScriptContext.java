package dev.millrace.compat.script;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.components.state.StateManager;
import org.apache.nifi.controller.ControllerServiceLookup;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.scheduling.ExecutionNode;
import org.jspecify.annotations.Nullable;

/** A script's {@code context}. */
final class ScriptContext implements ProcessContext {
    private final Context context;
    private final StateManager state;
    private final Pools pools;
    private final Map<String, ScriptValue> values = new LinkedHashMap<>();
    private boolean hasInput;
    private boolean yielded;

    ScriptContext(Context context, Map<String, Expression> properties, StateManager state) {
        this.context = context;
        this.state = state;
        pools = new Pools(context);
        properties.forEach((name, value) -> values.put(name, newPropertyValue(value.source())));
    }

    void begin(boolean withInput) {
        hasInput = withInput;
        yielded = false;
    }

    boolean hasYielded() {
        return yielded;
    }

    @Override
    public PropertyValue getProperty(String name) {
        return values.containsKey(name) ? values.get(name) : newPropertyValue(null);
    }

    @Override
    public PropertyValue getProperty(PropertyDescriptor descriptor) {
        return getProperty(descriptor.getName());
    }

    @Override
    public ScriptValue newPropertyValue(@Nullable String text) {
        return new ScriptValue(text, context.dataClock(), pools);
    }

    @Override
    public Map<String, String> getAllProperties() {
        Map<String, String> all = new LinkedHashMap<>();
        values.forEach((name, value) -> all.put(name, value.toString()));
        return all;
    }

    @Override
    public Map<PropertyDescriptor, String> getProperties() {
        Map<PropertyDescriptor, String> all = new LinkedHashMap<>();
        getAllProperties()
                .forEach((name, value) -> all.put(
                        new PropertyDescriptor.Builder()
                                .name(name)
                                .dynamic(true)
                                .build(),
                        value));
        return all;
    }

    @Override
    public boolean isExpressionLanguagePresent(PropertyDescriptor descriptor) {
        return getProperty(descriptor).isExpressionLanguagePresent();
    }

    @Override
    @SuppressWarnings("NamedLikeContextualKeyword") // NiFi's name.
    public void yield() {
        yielded = true;
    }

    @Override
    public ControllerServiceLookup getControllerServiceLookup() {
        return pools;
    }

    @Override
    public StateManager getStateManager() {
        return state;
    }

    @Override
    public String getName() {
        return context.path().substring(context.path().lastIndexOf('/') + 1);
    }

    @Override
    public Set<Relationship> getAvailableRelationships() {
        return context.hasRoom() ? Set.of(ScriptRunner.SUCCESS, ScriptRunner.FAILURE) : Set.of();
    }

    @Override
    public boolean hasIncomingConnection() {
        return hasInput;
    }

    @Override
    public boolean hasNonLoopConnection() {
        return hasInput;
    }

    @Override
    public boolean hasConnection(Relationship relationship) {
        return context.isWired(relationship.getName());
    }

    @Override
    public int getMaxConcurrentTasks() {
        return 1;
    }

    @Override
    public ExecutionNode getExecutionNode() {
        return ExecutionNode.ALL;
    }

    @Override
    public @Nullable String getAnnotationData() {
        return null;
    }

    @Override
    public boolean isConnectedToCluster() {
        return false;
    }

    @Override
    public String encrypt(String text) {
        throw Missing.method("context.encrypt()");
    }

    @Override
    public String decrypt(String text) {
        throw Missing.method("context.decrypt()");
    }

    @Override
    public boolean isRelationshipRetried(Relationship relationship) {
        throw Missing.method("context.isRelationshipRetried()");
    }

    @Override
    public int getRetryCount() {
        throw Missing.method("context.getRetryCount()");
    }
}
