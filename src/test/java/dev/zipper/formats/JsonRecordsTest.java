package dev.zipper.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A line of a golden file is a class and a record of it, which must come out as it went in. */
class JsonRecordsTest {
    private static final String RECORDS = "records.txt";
    private static final String CONTROL = "control.txt";

    private static Class<?> type(String name) {
        try {
            return Class.forName("dev.zipper." + name);
        } catch (ClassNotFoundException e) {
            throw new LinkageError(name, e);
        }
    }

    private static Object parse(List<String> line) {
        return Json.read(line.get(1).getBytes(UTF_8), type(line.getFirst()));
    }

    private static Stream<Control> controls() {
        return Golden.read(CONTROL, 1).stream()
                .map(line -> ControlJson.read(line.getFirst().getBytes(UTF_8)));
    }

    @Test
    void storedRecordsKeepTheirBytes() {
        Golden.of(
                        RECORDS,
                        () -> Golden.read(RECORDS, 2).stream()
                                .map(line -> line.getFirst() + " " + new String(Json.write(parse(line)), UTF_8))
                                .toList())
                .assertUnchanged();
    }

    @Test
    void controlMessagesKeepTheirBytes() {
        Golden.of(
                        CONTROL,
                        () -> controls()
                                .map(control -> new String(ControlJson.write(control), UTF_8))
                                .toList())
                .assertUnchanged();
        assertThat(controls().<Class<?>>map(Object::getClass)).contains(Control.class.getPermittedSubclasses());
    }

    @Test
    void everySortOfRecordHasALine() {
        List<Class<?>> found = new ArrayList<>();
        Golden.read(RECORDS, 2).forEach(line -> found.add(parse(line).getClass()));
        for (String family :
                List.of("protocol.Command", "protocol.Report", "protocol.Control", "snapshot.Job", "snapshot.Step")) {
            for (JsonSubTypes.Type member :
                    type(family).getAnnotation(JsonSubTypes.class).value()) {
                assertThat(found).contains(member.value());
            }
        }
    }

    @Test
    void anUnknownVersionIsRefused() {
        for (List<String> line : Golden.read(RECORDS, 2)) {
            byte[] later = Golden.ofUnknownVersion(line.get(1).getBytes(UTF_8));
            assertThatThrownBy(() -> Json.read(later, type(line.getFirst())), "%s", line)
                    .isInstanceOf(Problem.class)
                    .hasMessageContaining("has format version " + Golden.UNKNOWN_VERSION);
        }
    }

    @Test
    void storedEnumsKeepTheirNamesAndOrdinals() {
        List<String> enums = List.of(
                "history.Presence",
                "partition.KeyState$Standing",
                "partition.Ending$Phase",
                "history.Edit$Kind",
                "column.Role",
                "column.ColumnType$Kind",
                "protocol.SnapshotKind",
                "protocol.SnapshotState",
                "protocol.HoldReason",
                "protocol.Errand$Lane",
                "snapshot.Job$Reason");
        Golden.of(
                        "enums.txt",
                        () -> enums.stream()
                                .map(name ->
                                        name + " " + Arrays.toString(type(name).getEnumConstants()))
                                .toList())
                .assertUnchanged();
    }
}
