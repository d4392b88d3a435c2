package dev.zipper.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Set;

/**
 * What a run times, and where the times go. Day 0 is the first load, day 1 warms up, and the next ones count.
 *
 * @param warehouse whether Zipper has one
 * @param days how many count
 */
record Plan(Workload workload, Set<Contestant> chosen, boolean warehouse, int days, Results results) {
    private static final Duration SAMPLE = Duration.ofMillis(500);
    private static final double QUIET_LOAD = 0.2;
    private static final int ROWS_A_SAMPLE = 250_000;

    boolean has(Contestant contestant) {
        return chosen.contains(contestant);
    }

    int lastDay() {
        return days + 1;
    }

    /**
     * Lets compaction, vacuuming and the like finish, as the hours between two snapshots would. Gives up after two
     * seconds for each million rows.
     */
    void settle() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        double load = system.getCpuLoad();
        for (int left = workload.rows / ROWS_A_SAMPLE; left > 0; left--) {
            Uninterruptibles.sleepUninterruptibly(SAMPLE);
            load = system.getCpuLoad();
            if (load < QUIET_LOAD) {
                return;
            }
            if (left == 1) {
                Progress.say("  the machine is still %.0f%% busy", load * 100);
            }
        }
    }
}
