package peers;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.servlet.AsyncContext;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.http.HttpContextMap;

/** Stands in for NiFi's service of this name, whose bundle the peer lacks. Its requests never expire. */
public class StandardHttpContextMap extends AbstractControllerService implements HttpContextMap {
    private final Map<String, AsyncContext> open = new ConcurrentHashMap<>();

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(new PropertyDescriptor.Builder().name("Request Expiration").addValidator(Validator.VALID).build());
    }

    @Override
    public boolean register(String id, HttpServletRequest request, HttpServletResponse response, AsyncContext context) {
        return open.putIfAbsent(id, context) == null;
    }

    @Override
    public HttpServletResponse getResponse(String id) {
        return open.containsKey(id) ? (HttpServletResponse) open.get(id).getResponse() : null;
    }

    @Override
    public void complete(String id) {
        open.remove(id).complete();
    }

    @Override
    public long getRequestTimeout(TimeUnit unit) {
        return unit.convert(1, TimeUnit.MINUTES);
    }
}
