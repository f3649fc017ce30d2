package dev.millrace.processors.net;

import dev.millrace.api.Plugin;
import dev.millrace.processors.net.avro.ListenAvro;
import dev.millrace.processors.net.avro.SendAvro;
import dev.millrace.processors.net.command.ExecuteProcess;
import dev.millrace.processors.net.command.ExecuteStreamCommand;
import dev.millrace.processors.net.http.HandleHttpRequest;
import dev.millrace.processors.net.http.HandleHttpResponse;
import dev.millrace.processors.net.http.ListenHTTP;
import dev.millrace.processors.net.invoke.InvokeHTTP;
import dev.millrace.processors.net.syslog.ListenSyslog;
import java.util.List;

/** The listeners, both ends of Flume's Avro protocol, HTTP calls, commands and a source that counts. */
public final class NetPlugin implements Plugin {
    // The JDK's HTTP server has no other way to be told these. It reads them once, when the first server of the process
    // is made, and that may be the one for Flume's metrics. Plugins are loaded before it.
    static {
        // Without this, a stalled sender keeps its thread for ever.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "60");
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        // Closing with bytes unread resets the connection, and the sender would never see why it was refused.
        System.getProperties().putIfAbsent("sun.net.httpserver.drainAmount", String.valueOf(16 << 20));
    }

    @Override
    public List<Class<?>> components() {
        return List.of(
                ExecuteCommand.class,
                ExecuteProcess.class,
                ExecuteStreamCommand.class,
                GenerateSequence.class,
                HandleHttpRequest.class,
                HandleHttpResponse.class,
                InvokeHTTP.class,
                ListenAvro.class,
                ListenHTTP.class,
                ListenSyslog.class,
                ListenTCP.class,
                ListenUDP.class,
                SendAvro.class);
    }
}
