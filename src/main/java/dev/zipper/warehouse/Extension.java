package dev.zipper.warehouse;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.problem.Problem;
import dev.zipper.warehouse.Dialect.Change;
import dev.zipper.warehouse.Dialect.Retyping;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Plans the changes after which a stored table holds a chain.
 *
 * @param retype whether a column that is all NULL may get a type of another kind
 */
record Extension(Session session, Ddl ddl, StoredTable stored, boolean retype) {
    /** The statements, which are none if it fits. Throws a problem if it cannot be made to. */
    List<String> plan() throws SQLException {
        Dialect dialect = ddl.dialect();
        List<String> primaryKey = ddl.storedNames(ddl.chain().primaryKey());
        if (!stored.primaryKey().isEmpty() && !stored.primaryKey().equals(Set.copyOf(primaryKey))) {
            throw misfit(
                    ddl.target(),
                    "its primary key must be (%s), and is (%s)"
                            .formatted(String.join(", ", primaryKey), String.join(", ", stored.primaryKey())));
        }
        List<String> loose = dialect.looseColumns(session, ddl.target());
        List<String> clauses = new ArrayList<>();
        for (ChainColumn column : ddl.chain().columns()) {
            StoredColumn found = stored.columns().get(ddl.stored(column));
            if (found == null) {
                clauses.add("ADD " + ddl.definition(column));
                continue;
            }
            Change change = change(
                    column, found, loose.contains(found.name()) || !found.name().equals(ddl.stored(column)));
            if (change.allowsNull() || change.retyping() != Retyping.NONE) {
                clauses.addAll(dialect.clauses(change));
            }
        }
        if (stored.primaryKey().isEmpty()) {
            clauses.add("ADD " + ddl.primaryKey());
        }
        return clauses.isEmpty() ? List.of() : dialect.alter(ddl.target(), clauses);
    }

    static Problem misfit(Target target, String why) {
        return Problem.badInput(
                "The warehouse table %s does not fit the chain: %s. Alter it, or choose another 'target'."
                        .formatted(target, why));
    }

    /** @param restate whether it must be declared anew even if its type is wide enough */
    private Change change(ChainColumn column, StoredColumn found, boolean restate) throws SQLException {
        ColumnTypes types = ddl.dialect().types();
        ColumnType has = types.read(found);
        ColumnType needs = types.asStored(column.type());
        boolean exactNumber = needs.kind() == Kind.INT || needs.kind() == Kind.LONG || needs.kind() == Kind.DECIMAL;
        if (column.type().kind() == Kind.NULL || (has != null && has.kind() == Kind.BIG_DECIMAL && exactNumber)) {
            return change(column, found, has == null ? needs : has, Retyping.NONE);
        }
        ColumnType wide = has == null ? null : has.widen(needs);
        if (wide != null) {
            boolean fits = wide.equals(has) && !restate && !types.isCutShort(found, ddl.width(column));
            return change(column, found, wide, fits ? Retyping.NONE : Retyping.WIDER);
        }
        if (!retype || session.hasRows(ddl.target(), ddl.quoted(column) + " IS NOT NULL")) {
            throw misfit(
                    ddl.target(),
                    "its column '%s' must be %s, and is %s"
                            .formatted(column.name(), types.sql(needs, ddl.width(column)), found.typeName()));
        }
        return change(column, found, needs, Retyping.ANEW);
    }

    private Change change(ChainColumn column, StoredColumn found, ColumnType type, Retyping retyping) {
        return new Change(
                ddl.quoted(column),
                ddl.dialect().types().sql(type, ddl.width(column)),
                column.nullable(),
                retyping,
                column.nullable() && !found.nullable());
    }
}
