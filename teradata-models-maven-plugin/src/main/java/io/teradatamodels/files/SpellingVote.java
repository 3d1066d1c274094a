package io.teradatamodels.files;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds how a column of a known type is spelt in a file that may hold bad values: as most of the values that tell. */
final class SpellingVote {
    /** A lead that no stray values give. */
    private static final int DECISIVE = 100;

    private final DelimitedFile file;
    private final Name name;
    private final Declared form;
    private final Spelling usual;
    private final Spelling rival;
    private int lead;
    private DelimitedFile.@Nullable Row doubtful;

    SpellingVote(DelimitedFile file, Name name, Declared form) {
        this.file = file;
        this.name = name;
        this.form = form;
        boolean number = form.type().isNumeric();
        this.usual = number ? Spelling.POINT_NUMBER : Spelling.DAY_FIRST;
        this.rival = number ? Spelling.COMMA_NUMBER : Spelling.MONTH_FIRST;
        this.lead = !usual.suits(form.type()) || form.vardate().in().isPresent()
                ? DECISIVE
                : file.format()
                        .decimalMark()
                        .filter(mark -> number)
                        .map(mark -> mark == ',' ? -DECISIVE : DECISIVE)
                        .orElse(0);
    }

    void see(int line, String field) {
        // Plain digits and dates that start with their year read the same either way.
        if (Math.abs(lead) >= DECISIVE
                || StringUtils.isNumeric(field)
                || (usual == Spelling.DAY_FIRST && field.indexOf('-') == 4)) {
            return;
        }
        Object one = usual.read(field.strip());
        Object other = rival.read(field.strip());
        lead += (one == null ? 0 : 1) - (other == null ? 0 : 1);
        if (doubtful == null && one != null && other != null && !one.equals(other)) {
            doubtful = new DelimitedFile.Row(line, 1, List.of(field.strip()));
        }
    }

    FileColumn finish() {
        if (lead == 0 && doubtful != null) {
            ColumnSurvey.refuseIfAmbiguous(file, name, usual == Spelling.DAY_FIRST, doubtful);
        }
        Spelling loser = lead < 0 ? usual : rival;
        return new FileColumn(
                name,
                form,
                true,
                Stream.of(Spelling.values())
                        .filter(spelling -> spelling.suits(form.type())
                                && spelling != loser
                                && (spelling != Spelling.FLOAT || loser != usual)
                                && (spelling != Spelling.FLAG || form.type() == SqlType.Integral.BYTEINT))
                        .toList());
    }
}
