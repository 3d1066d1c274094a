package io.teradatamodels.migrate.batch.input;

import java.util.List;
import java.util.Optional;

/**
 * A BTEQ script as it goes into src/main/scripts. Its texts hold {@link VariableMarks}, and no logon.
 *
 * @param pieces its text, cut where it names a file
 * @param obstacle why it must stay whole, if its commands alone show that
 */
public record WholeScript(List<Piece> pieces, Optional<String> obstacle, boolean stopsAtErrors) {
    public sealed interface Piece {}

    public record Text(String text) implements Piece {}

    /** The name of a file that it runs, which goes into the project too. */
    public record RunFile(String original, List<Piece> pieces) implements Piece {}

    /** The name of a file that it imports. */
    public record DataFile(String path) implements Piece {}
}
