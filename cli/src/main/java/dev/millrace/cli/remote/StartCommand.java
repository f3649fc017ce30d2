package dev.millrace.cli.remote;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace start}. */
@Command(name = "start", description = "Starts the stopped processors of a running flow.")
public final class StartCommand extends NodeCommand implements Runnable {
    @Parameters(paramLabel = "PATH", arity = "0..1", description = "A processor or a group. Default: all.")
    String path = "";

    @Option(names = "--once", description = "Runs them once.")
    boolean once;

    @Override
    public void run() {
        StopCommand.control(once ? "run-once" : "start", path, this);
    }
}
