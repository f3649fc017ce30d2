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
