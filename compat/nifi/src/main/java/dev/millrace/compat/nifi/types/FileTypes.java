package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Collecting;
import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/** The processors for whole local files. */
final class FileTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ListFile", Role.POLLS, FileTypes::list),
            new Mapping(Collecting.TYPE, "CollectFiles", Role.POLLS, FileTypes::collect),
            new Mapping("GetFile", Role.POLLS, FileTypes::get),
            new Mapping("FetchFile", Role.TAKES_INPUT, FileTypes::fetch),
            new Mapping("PutFile", Role.TAKES_INPUT, FileTypes::put));

    /** NiFi's usual filter, which takes every name that does not start with a dot. */
    static final String NOT_HIDDEN = "[^\\.].*";

    private FileTypes() {}

    private static void list(Component c) {
        select(c);
        c.property("Include File Attributes").to("file-attributes");
        listing(c);
    }

    /** A ListFile that has taken in its FetchFile. */
    private static void collect(Component c) {
        c.outages("not.found", "permission.denied");
        c.property("Input Directory").required().atStart().to("directory");
        Property filter = c.property("File Filter").unless(NOT_HIDDEN).plain();
        if (c.property("Recurse Subdirectories").orElse("true").decide().equals("false")) {
            filter.to("pattern", regex -> "regex:" + regex);
        } else {
            TailFile.glob(filter.orElse(".*").decide())
                    .map(glob -> "**/" + glob.replace("**", "*"))
                    .ifPresentOrElse(
                            glob -> c.set("pattern", glob),
                            () -> filter.reject("must be only plain text, '.' and '.*' to apply to subfolders."));
        }
        c.property("Maximum File Age").to("max-age");
        c.property("Minimum File Age").unless("0 sec").notNeeded("only whole lines are read.");
        c.property("Minimum File Size").unless("0 B").notNeeded("only whole lines are read.");
        c.property("Maximum File Size").refuse("CollectFiles reads files of any size.");
        c.property("Path Filter").refuse("CollectFiles has one pattern for folders and files.");
        c.property("Ignore Hidden Files").oneOf("true");
        c.unused("Include File Attributes");
        c.thenSet(TailFile.uniqueName(c).build());
        listing(c);
    }

    private static void listing(Component c) {
        c.property("Record Writer").refuse("ListFile sends one FlowFile for each file.");
        String strategy = c.property("Listing Strategy").oneOf("timestamps", "entities", "time-window");
        Property first = c.property("Entity Tracking Initial Listing Target", "et-initial-listing-target");
        if (strategy.equals("entities")) {
            first.oneOf("all");
        }
        c.superseded("Listing Strategy", "Input Directory Location", "Target System Timestamp Precision");
        c.superseded("Distributed Cache Service", "Entity Tracking State Cache", "et-state-cache");
        c.superseded("Entity Tracking Time Window", "et-time-window");
        c.superseded("Entity Tracking Node Identifier", "et-node-identifier");
        c.superseded("Track Performance", "Maximum Number of Files to Track", "max-performance-metrics");
        c.superseded("Max Disk Operation Time", "max-operation-time", "Max Directory Listing Time", "max-listing-time");
    }

    private static void get(Component c) {
        select(c);
        c.property("Keep Source File").to("keep-source");
        c.pollsAtMost(c.property("Polling Interval"));
        c.superseded("Batch Size");
    }

    private static void select(Component c) {
        c.property("Input Directory").required().atStart().to("directory");
        Property filter = c.property("File Filter").unless(NOT_HIDDEN).plain();
        filter.to("pattern", regex -> "regex:" + regex);
        c.property("Path Filter").plain().to("folder-pattern");
        c.property("Recurse Subdirectories").to("subfolders");
        Property ignoreHidden = c.property("Ignore Hidden Files");
        if (filter.isSet()) {
            ignoreHidden.toOpposite("hidden");
        }
        c.property("Minimum File Age").to("min-age");
        c.property("Maximum File Age").to("max-age");
        c.property("Minimum File Size").to("min-size");
        c.property("Maximum File Size").to("max-size");
    }

    private static void fetch(Component c) {
        c.failures("not.found", "permission.denied");
        c.property("File to Fetch").toExpression("file");
        Property completion = c.property("Completion Strategy");
        completion.toChoice("when-done", Map.of("None", "keep", "Move File", "move", "Delete File", "delete"));
        Property destination = c.property("Move Destination Directory");
        Property conflict = c.property("Move Conflict Strategy");
        if (completion.decide().equals("Move File")) {
            destination.required().toExpression("move-to");
            conflict.toChoice(
                    "move-conflict",
                    Map.of(
                            "Rename",
                            "rename",
                            "Replace File",
                            "replace",
                            "Keep Existing",
                            "keep-existing",
                            "Fail",
                            "fail"));
        }
        c.superseded("File not Found Log Level", "Log level when file not found");
        c.superseded("Permission Denied Log Level", "Log level when permission denied");
    }

    private static void put(Component c) {
        c.property("Directory").required().toExpression("directory");
        c.property("Conflict Resolution Strategy").to("conflict");
        c.property("Create Missing Directories").to("create-directories");
        c.property("Maximum File Count").to("max-files");
        c.property("Last Modified Time").unless("").toExpression("modified");
        c.property("Permissions").unless("").toExpression("permissions");
        c.property("Owner").unless("").toExpression("owner");
        c.property("Group").unless("").toExpression("group");
    }
}
