package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/** The processors that run a user's Groovy. */
final class ScriptTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ExecuteScript", Role.SCRIPT, ScriptTypes::script),
            new Mapping("ExecuteGroovyScript", Role.SCRIPT, ScriptTypes::groovyScript));

    private ScriptTypes() {}

    private static void script(Component c) {
        c.property("Script Engine", "Script Language").orElse("Groovy").oneOf("Groovy");
        source(c);
        c.property("Module Directory").atStart().toList("modules");
        c.setEach("properties", c.dynamicOrSensitive(""), Property::expression);
    }

    private static void groovyScript(Component c) {
        source(c);
        c.property("Additional Classpath", "groovyx-additional-classpath")
                .unless("${groovy.classes.path}")
                .atStart()
                .toEach("modules", "[;,]");
        c.property("Failure Strategy", "groovyx-failure-strategy")
                .orElse("rollback")
                .toChoice("on-failure", Map.of("rollback", "rollback", "transfer to failure", "failure"));
        c.setEach("sql", c.dynamic("SQL."), Property::service);
        c.setEach("services", c.dynamic("CTL."), Property::service);
        for (String prefix : List.of("RecordReader.", "RecordWriter.")) {
            c.refuseAll(prefix, "A script reads and writes content.");
        }
        c.setEach("properties", c.dynamicOrSensitive(""), Property::expression);
    }

    private static void source(Component c) {
        c.property("Script Body", "groovyx-script-body").plain().to("script");
        c.property("Script File", "groovyx-script-file").atStart().to("file");
    }
}
