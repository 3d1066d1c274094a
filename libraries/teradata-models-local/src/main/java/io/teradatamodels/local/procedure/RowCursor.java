package io.teradatamodels.local.procedure;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.procedure.BlockDeclaration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A declared cursor. While it is open, it holds the rows that its query gave when it was opened. */
final class RowCursor {
    final BlockDeclaration.Cursor declared;

    /** Its query sees the variables of the block that declares it. */
    final Activation block;

    private @Nullable HeldRows rows;
    private int fetched;

    RowCursor(BlockDeclaration.Cursor declared, Activation block) {
        this.declared = declared;
        this.block = block;
    }

    boolean isOpen() {
        return rows != null;
    }

    void open(HeldRows found) {
        rows = found;
        fetched = 0;
    }

    Optional<List<Datum>> fetch(boolean first) {
        List<List<Datum>> all = requireOpen().rows();
        fetched = first ? 0 : fetched;
        return fetched < all.size() ? Optional.of(all.get(fetched++)) : Optional.empty();
    }

    /** The rows that have not been fetched. */
    HeldRows rest() {
        HeldRows all = requireOpen();
        return new HeldRows(
                all.columns(), all.rows().subList(fetched, all.rows().size()));
    }

    void close() {
        requireOpen();
        rows = null;
    }

    private HeldRows requireOpen() {
        if (rows == null) {
            throw new Failure(
                    ErrorCode.CURSOR_NOT_OPEN, "The cursor " + declared.name().text() + " is not open.");
        }
        return rows;
    }
}
