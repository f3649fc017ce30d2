package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;

/** A login that cannot be renewed. */
public record LoginFault(@Doc("The service's path.") String service, String principal, String problem) {}
