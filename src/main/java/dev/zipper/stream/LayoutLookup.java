package dev.zipper.stream;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.Roles;
import dev.zipper.problem.Problem;
import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.UnusableSchema;
import dev.zipper.row.Layout;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gets layouts from the registry without letting it block a stream thread for long. An outage is never taken for a bad
 * record: it only means that the layout is not there yet.
 */
public final class LayoutLookup {
    private static final int MAX_REMEMBERED = 10_000;
    private static final Duration UNUSABLE_FOR = Duration.ofSeconds(10);

    private final Function<SchemaRef, Schema> registry;
    private final Roles roles;
    private final Executor executor;
    private final Cache<SchemaRef, Layout> found =
            CacheBuilder.newBuilder().maximumSize(MAX_REMEMBERED).build();
    private final Cache<SchemaRef, String> unusable =
            CacheBuilder.newBuilder().expireAfterWrite(UNUSABLE_FOR).build();
    private final Map<SchemaRef, CompletableFuture<Layout>> underWay = new ConcurrentHashMap<>();
    private volatile @Nullable String outage;

    /** The layout is not there by the deadline. The records must be read again later. */
    static final class NotYet extends RuntimeException {
        NotYet() {
            super(null, null, false, false);
        }
    }

    /** The function throws {@link UnusableSchema} when the registry's answer is final, and else a problem. */
    public LayoutLookup(Function<SchemaRef, Schema> registry, Roles roles, Executor executor) {
        this.registry = registry;
        this.roles = roles;
        this.executor = executor;
    }

    /** Why the last look-up failed, or null if it did not. */
    public @Nullable String outage() {
        return outage;
    }

    /**
     * A schema's layout.
     *
     * @param deadline as {@link System#nanoTime()}
     * @throws Malformed if the schema will never be usable
     */
    Layout layout(SchemaRef ref, long deadline) {
        Layout layout = found.getIfPresent(ref);
        if (layout != null) {
            return layout;
        }
        String reason = unusable.getIfPresent(ref);
        if (reason != null) {
            throw new Malformed(reason);
        }
        CompletableFuture<Layout> lookup =
                underWay.computeIfAbsent(ref, key -> CompletableFuture.supplyAsync(() -> fetch(key), executor));
        try {
            return requireNonNull(
                    Uninterruptibles.getUninterruptibly(lookup, deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Malformed malformed ? malformed : new NotYet();
        } catch (TimeoutException e) {
            throw new NotYet();
        } finally {
            if (lookup.isDone()) {
                underWay.remove(ref, lookup);
            }
        }
    }

    private Layout fetch(SchemaRef ref) {
        try {
            Layout layout = new Layout(registry.apply(ref), roles);
            found.put(ref, layout);
            outage = null;
            return layout;
        } catch (UnusableSchema | Malformed e) {
            String reason = requireNonNull(e.getMessage());
            unusable.put(ref, reason);
            outage = null;
            throw new Malformed(reason);
        } catch (RuntimeException e) {
            outage = e instanceof Problem ? e.getMessage() : "The look-up of " + ref + " failed: " + e;
            throw e;
        }
    }
}
