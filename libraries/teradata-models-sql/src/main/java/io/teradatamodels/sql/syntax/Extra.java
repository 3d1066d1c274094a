package io.teradatamodels.sql.syntax;

/** A clause of a query or of a change that most statements lack, and that most readers of the tree only need to notice. */
public sealed interface Extra extends Node permits Option, TimeQualifier {
    /** What it is called, in upper case. */
    String words();
}
