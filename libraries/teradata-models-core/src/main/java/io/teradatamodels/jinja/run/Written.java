package io.teradatamodels.jinja.run;

/** A piece of a template's output, and its offset in the source. Plain text is verbatim, and the value of a tag is not. */
public record Written(String text, int offset, boolean verbatim) {}
