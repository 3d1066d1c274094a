package io.teradatamodels.editor.index;

import io.teradatamodels.editor.text.Place;
import io.teradatamodels.sql.types.Name;
import java.util.Optional;

/** A name in compiled SQL. It has a place if a file spells it out, and none if a macro's argument or a variable gave it. */
public record Mention(Name name, Optional<Place> place) {}
