package dev.millrace.acceptance.partition;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.EventRequestManager;
import java.util.Map;

/** A debugger that halts a JVM on entering a method, so that a kill lands on an exact step with no hook in the product. */
final class Tripwire implements AutoCloseable {
    private final ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(each -> each.name().equals("com.sun.jdi.SocketListen"))
            .findFirst()
            .orElseThrow();
    private final Map<String, Connector.Argument> arguments = connector.defaultArguments();
    private final String port;

    Tripwire() throws Exception {
        arguments.get("localAddress").setValue("127.0.0.1");
        arguments.get("port").setValue("0");
        arguments.get("timeout").setValue("300000");
        port = connector.startListening(arguments).replaceAll(".*:", "");
    }

    /** The option with which a JVM reports here. */
    String jvmOption() {
        return "-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=127.0.0.1:" + port;
    }

    /**
     * Lets the JVM run until it has entered these methods, one after the other, and leaves it halted.
     *
     * @param methods each as {@code package.Class#method}
     * @return false if the JVM ended first
     */
    boolean haltAt(String... methods) throws Exception {
        VirtualMachine jvm = connector.accept(arguments);
        EventSet halted = null;
        for (String method : methods) {
            halted = runTo(jvm, halted, method.split("#")[0], method.split("#")[1]);
            if (halted == null) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() throws Exception {
        connector.stopListening(arguments);
    }

    private static EventSet runTo(VirtualMachine jvm, EventSet halted, String type, String method)
            throws InterruptedException {
        EventRequestManager requests = jvm.eventRequestManager();
        requests.deleteAllBreakpoints();
        requests.deleteEventRequests(requests.classPrepareRequests());
        var loading = requests.createClassPrepareRequest();
        loading.addClassFilter(type);
        loading.enable();
        jvm.classesByName(type).forEach(loaded -> breakAt(requests, loaded, method));
        if (halted != null) {
            halted.resume();
        }
        while (true) {
            EventSet events = jvm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent loaded) {
                    breakAt(requests, loaded.referenceType(), method);
                } else if (event instanceof BreakpointEvent) {
                    return events;
                } else if (event instanceof VMDisconnectEvent) {
                    return null;
                }
            }
            events.resume();
        }
    }

    private static void breakAt(EventRequestManager requests, ReferenceType type, String method) {
        requests.createBreakpointRequest(type.methodsByName(method).get(0).location())
                .enable();
    }
}
