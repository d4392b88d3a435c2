package dev.zipper.partition;

import dev.zipper.history.Difference;
import dev.zipper.history.Version;

/** Counts the versions that an edit opens, and those that it ends sooner or removes. */
class Effect implements Difference {
    long opened;
    long closed;

    @Override
    public void removed(Version version) {
        closed++;
    }

    @Override
    public void altered(Version before, Version after) {
        closed += after.until() < before.until() ? 1 : 0;
    }

    @Override
    public void added(Version version) {
        opened++;
    }
}
