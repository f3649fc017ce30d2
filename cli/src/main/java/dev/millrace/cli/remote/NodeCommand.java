package dev.millrace.cli.remote;

import dev.millrace.cli.client.JsonOption;
import dev.millrace.cli.client.NodeOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that every command for a node has. */
abstract class NodeCommand {
    @Mixin
    final NodeOptions node = new NodeOptions();

    @Mixin
    final JsonOption json = new JsonOption();

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    final ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
