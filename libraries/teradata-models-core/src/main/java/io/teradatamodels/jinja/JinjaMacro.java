package io.teradatamodels.jinja;

import java.util.List;

/** A function that is written in Jinja. */
public interface JinjaMacro extends JinjaFunction {
    List<String> parameters();

    /** Whether it reads {@code kwargs}, and so takes named arguments that it does not declare. */
    boolean takesAnyName();
}
