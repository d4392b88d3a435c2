package dev.zipper.history;

import java.util.List;

/** What an edit does to a key's versions. */
public interface Difference {
    /** A version that began on a date on which none begins now. */
    void removed(Version version);

    /** A version whose begin date stays, and whose end or rows do not. */
    void altered(Version before, Version after);

    void added(Version version);

    /** Tells of every version that differs: removals first, then in date order, so that a close precedes its open. */
    static void between(List<Version> before, List<Version> after, Difference difference) {
        int common = 0;
        while (common < before.size()
                && common < after.size()
                && before.get(common).equals(after.get(common))) {
            common++;
        }
        int kept = common;
        for (Version old : before.subList(common, before.size())) {
            kept = seek(after, kept, old.begin());
            if (!beginsOn(after, kept, old.begin())) {
                difference.removed(old);
            }
        }
        int earlier = common;
        for (Version version : after.subList(common, after.size())) {
            earlier = seek(before, earlier, version.begin());
            if (!beginsOn(before, earlier, version.begin())) {
                difference.added(version);
            } else if (!before.get(earlier).equals(version)) {
                difference.altered(before.get(earlier), version);
            }
        }
    }

    private static int seek(List<Version> versions, int from, long begin) {
        int index = from;
        while (index < versions.size() && versions.get(index).begin() < begin) {
            index++;
        }
        return index;
    }

    private static boolean beginsOn(List<Version> versions, int index, long begin) {
        return index < versions.size() && versions.get(index).begin() == begin;
    }
}
