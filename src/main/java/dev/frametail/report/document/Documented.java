package dev.frametail.report.document;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A result for programs, with one more field that has it in words for a page. */
public record Documented<T>(@JsonUnwrapped T result, Document document) {}
