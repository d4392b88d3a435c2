package dev.zipper.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        header = "Prints a script that completes commands and options in bash and zsh.",
        footer = "  zipper completion > ~/.zipper-completion && source ~/.zipper-completion")
final class CompletionCommand extends Subcommand {
    @Spec
    private CommandSpec own;

    @Override
    int run() {
        out().print(AutoComplete.bash("zipper", own.root().commandLine()));
        return DONE;
    }
}
