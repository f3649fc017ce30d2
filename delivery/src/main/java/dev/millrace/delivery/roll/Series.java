package dev.millrace.delivery.roll;

import dev.millrace.delivery.store.Place;

/** Files that follow one another, and whose names differ only by a number. At most one of them is open. */
record Series(Place directory, String prefix, String suffix) {
    Place file(long number, String node) {
        return directory.child(prefix + number + node + suffix);
    }
}
