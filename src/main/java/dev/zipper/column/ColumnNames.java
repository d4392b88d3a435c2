package dev.zipper.column;

import java.util.Locale;

/** The spellings of a column's name. */
public final class ColumnNames {
    private ColumnNames() {}

    /** The name as Avro allows it: letters of any script stay, other signs become {@code _}, and no digit leads. */
    public static String avro(String name) {
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char letter = name.charAt(i);
            result.append(Character.isLetterOrDigit(letter) ? letter : '_');
        }
        if (result.isEmpty() || Character.isDigit(result.charAt(0))) {
            result.insert(0, '_');
        }
        return result.toString();
    }

    /** Two names mean one column when their folded forms are equal. */
    public static String fold(String name) {
        return avro(name).toLowerCase(Locale.ROOT);
    }
}
