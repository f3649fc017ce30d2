package dev.millrace.engine.provenance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a search, newest first.
 *
 * @param next where the search goes on, or null at the end. A search that ran out of time has one too, even if it
 *     found nothing so far
 */
public record EventPage(List<StoredEvent> events, @Nullable String next) {}
