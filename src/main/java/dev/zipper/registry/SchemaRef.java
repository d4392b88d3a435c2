package dev.zipper.registry;

import java.util.UUID;

/** How a record names its writer's schema. */
public sealed interface SchemaRef {
    /** The id in a value's prefix, or in its header. */
    record Id(int id) implements SchemaRef {
        @Override
        public String toString() {
            return "schema id " + id;
        }
    }

    /** The GUID in the {@code __value_schema_id} header. */
    record Guid(UUID guid) implements SchemaRef {
        @Override
        public String toString() {
            return "schema GUID " + guid;
        }
    }
}
