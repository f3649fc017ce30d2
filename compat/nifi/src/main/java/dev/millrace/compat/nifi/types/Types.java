package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Mapping;
import java.util.List;
import java.util.stream.Stream;

/** Every type of NiFi's that is translated. */
public final class Types {
    private Types() {}

    public static List<Mapping> all() {
        return Stream.of(
                        AttributeTypes.ALL,
                        TextTypes.ALL,
                        SearchTypes.ALL,
                        JsonTypes.ALL,
                        BatchTypes.ALL,
                        RecordSortTypes.ALL,
                        PaceTypes.ALL,
                        CommandTypes.ALL,
                        HttpServerTypes.ALL,
                        HttpClientTypes.ALL,
                        FileTypes.ALL,
                        TailFile.ALL,
                        RecordTypes.ALL,
                        CsvTypes.ALL,
                        FormatTypes.ALL,
                        KerberosTypes.ALL,
                        KuduTypes.ALL,
                        PoolTypes.ALL,
                        SqlTypes.ALL,
                        JsonToSql.ALL,
                        HiveTypes.ALL,
                        AvroTypes.ALL,
                        HadoopTypes.ALL,
                        ScriptTypes.ALL,
                        KafkaTypes.ALL)
                .flatMap(List::stream)
                .toList();
    }
}
