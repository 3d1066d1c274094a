package io.teradatamodels.sql.syntax;

/**
 * A setting that is a few keywords, such as {@code NO FALLBACK} or {@code CHECKSUM = DEFAULT}.
 *
 * @param words its tokens in upper case, one space apart
 */
public record Option(Span span, String words) implements Extra {}
