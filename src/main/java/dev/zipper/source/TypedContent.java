package dev.zipper.source;

import com.google.common.base.Throwables;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.util.List;

/** A source whose columns have types of their own. */
record TypedContent(SourceColumns columns, boolean hasRows, Opener opener) implements Content {
    interface Opener {
        TypedRows open() throws IOException;
    }

    static TypedContent of(String name, String noun, Opener opener) throws IOException {
        try (TypedRows rows = open(opener)) {
            List<TypedRows.Named> columns = rows.columns();
            return new TypedContent(
                    new SourceColumns(
                            name,
                            noun,
                            columns.stream()
                                    .map(column -> column.name().isEmpty() ? "_" : column.name())
                                    .toList(),
                            columns.stream().map(TypedRows.Named::field).toList()),
                    !rows.isEmpty(),
                    opener);
        } catch (BadCell unsupported) {
            throw Problem.badInput(name + ": " + unsupported.getMessage());
        }
    }

    @Override
    public boolean pointMayGroup() {
        return false;
    }

    @Override
    public Cursor open() throws IOException {
        return new TypedCursor(columns, open(opener));
    }

    /** The formats' libraries meet a damaged file with exceptions of every kind. */
    static IOException damage(RuntimeException failure) {
        if (failure instanceof Problem || failure instanceof BadCell) {
            throw failure;
        }
        return new IOException(Throwables.getRootCause(failure).getMessage(), failure);
    }

    private static TypedRows open(Opener opener) throws IOException {
        try {
            return opener.open();
        } catch (RuntimeException e) {
            throw damage(e);
        }
    }
}
