package dev.zipper.sink;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import dev.zipper.problem.Masks;
import dev.zipper.sink.SinkStatus.State;
import java.util.ArrayList;
import java.util.List;

/** Reads Connect's report on a connector and its tasks. */
final class ConnectorState {
    private static final String CAUSE = "Caused by: ";
    private static final int MAX_ERROR_LENGTH = 500;

    private ConnectorState() {}

    static SinkStatus read(JsonNode report, long lag) {
        List<JsonNode> parts = new ArrayList<>(List.of(report.path("connector")));
        report.path("tasks").forEach(parts::add);
        List<String> states =
                parts.stream().map(part -> part.path("state").asText()).toList();
        if (states.contains("FAILED")) {
            String trace = parts.get(states.indexOf("FAILED")).path("trace").asText();
            return new SinkStatus(State.FAILED, rootCause(trace), lag);
        }
        if (states.contains("PAUSED") || states.contains("STOPPED")) {
            return new SinkStatus(State.PAUSED, null, lag);
        }
        boolean running = states.size() > 1 && states.stream().allMatch("RUNNING"::equals);
        return new SinkStatus(running ? State.RUNNING : State.STARTING, null, lag);
    }

    /** The outer exceptions of a trace say only that the task has failed, or quote the rows of a batch. */
    private static String rootCause(String trace) {
        String line = trace.lines()
                .reduce((cause, next) -> next.startsWith(CAUSE) ? next.substring(CAUSE.length()) : cause)
                .orElse("no reason given");
        String message = line.replaceFirst("^(\\w+\\.)+\\w+: ", "");
        return Ascii.truncate(Masks.urls(message), MAX_ERROR_LENGTH, "...");
    }
}
