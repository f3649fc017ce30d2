# Each of NiFi's types with properties as NiFi 1 spells them (one), what NiFi 2 spells differently (two), those that
# both spell alike, and the settings that they give once defaults are left out. A service stands in for the one
# named by `as`. The services reader, writer, registry, pool, login, ssl and kafka have the ids id-reader and so on.

- types: UpdateAttribute
  both: {Store State: Do not store state, Delete Attributes Expression: tmp.*, kind: '${a:toUpper()}', blank: ''}
  one: {canonical-value-lookup-cache-size: 100}
  two: {Cache Value Lookup Cache Size: 100}
  gives: {type: UpdateAttribute, set: {blank: '', kind: '${a:toUpper()}'}, remove: tmp.*}
- types: RouteOnAttribute
  both: {Routing Strategy: "Route to 'match' if any matches", big: '${fileSize:gt(9)}'}
  gives: {type: RouteOnAttribute, rules: {big: '${fileSize:gt(9)}'}, strategy: any}
- types: LogAttribute
  both: {Log Level: trace, Attributes to Log: 'a, b', Log Payload: true, Output Format: Single Line}
  one: {Log prefix: seen, attributes-to-log-regex: .*, attributes-to-ignore-regex: x.*, character-set: UTF-16}
  two: {Log Prefix: seen, Attributes to Ignore Regular Expression: x.*, Character Set: UTF-16}
  gives: {type: LogAttribute, level: debug, prefix: seen, attributes: [a, b], ignore-pattern: x.*, payload: true,
          charset: UTF-16, one-line: true}
- types: LogMessage
  both: {log-level: warn, log-prefix: 'late: ', log-message: '${filename}'}
  gives: {type: LogMessage, level: warn, prefix: 'late: ', message: '${filename}'}
- types: GenerateFlowFile
  both: {File Size: 0B, Batch Size: 3, Data Format: Text, Unique FlowFiles: false, file.size: 7}
  one: {generate-ff-custom-text: hi, mime-type: text/plain, character-set: UTF-8}
  two: {Custom Text: hi, Mime Type: text/plain, Character Set: UTF-8}
  gives: {type: GenerateFlowFile, text: hi, batch-size: 3, attributes: {file.size: 7, mime.type: text/plain}}
- types: SplitText
  both: {Line Split Count: 5, Maximum Fragment Size: 1 MB, Header Line Count: 1, Remove Trailing Newlines: false}
  gives: {type: SplitText, lines: 5, max-size: 1 MB, header-lines: 1, trim-newlines: false}
- types: ReplaceText
  both: {Replacement Strategy: Literal Replace, Replacement Value: '', Line-by-Line Evaluation Mode: Except-First-Line}
  one: {Regular Expression: a.b}
  two: {Search Value: a.b}
  gives: {type: ReplaceText, strategy: literal, search: a.b, replacement: '', lines: except-first}
- types: ReplaceText
  both: {Replacement Strategy: Surround, Text to Prepend: '[', Text to Append: ']', Evaluation Mode: Entire text,
         Replacement Value: $1, Maximum Buffer Size: 50 MB}
  gives: {type: ReplaceText, strategy: surround, prepend: '[', append: ']', mode: whole, max-size: 50 MB}

- types: ListFile
  both: {Input Directory: in, File Filter: '.*\.csv', Ignore Hidden Files: false, Recurse Subdirectories: false,
         Minimum File Age: 1 min, Input Directory Location: Remote}
  one: {listing-strategy: entities, et-initial-listing-target: all, et-time-window: 3 hours, track-performance: true}
  two: {Listing Strategy: entities, Entity Tracking Initial Listing Target: all, Max Disk Operation Time: 10 secs}
  gives: {type: ListFile, directory: in, pattern: 'regex:.*\.csv', subfolders: false, hidden: true, min-age: 1 min}
- types: GetFile
  both: {Input Directory: in, File Filter: '[^\.].*', Keep Source File: true, Path Filter: day.*, Batch Size: 10}
  gives: {type: GetFile, directory: in, folder-pattern: day.*, keep-source: true}
- types: FetchFile
  both: {Completion Strategy: Move File, Move Destination Directory: done, Move Conflict Strategy: Keep Existing}
  one: {Log level when file not found: ERROR}
  two: {File not Found Log Level: ERROR}
  gives: {type: FetchFile, when-done: move, move-to: done, move-conflict: keep-existing}
- types: PutFile
  both: {Directory: 'out/${day}', Conflict Resolution Strategy: ignore, Maximum File Count: 9, Permissions: 640}
  gives: {type: PutFile, directory: 'out/${day}', conflict: ignore, max-files: 9, permissions: 640}
- types: TailFile
  both: {Initial Start Position: Current Time, Line Start Pattern: '\d{4}', Rolling Filename Pattern: 'app*'}
  one: {File to Tail: /logs/app.log, tail-mode: Single file, File Location: Local, reread-on-nul: false}
  two: {Files to Tail: /logs/app.log, Tailing Mode: Single file, State Location: Local}
  gives: {type: CollectFiles, directory: /logs, pattern: app.log, start: now, multiline: {first-line: '^(?:\d{4})'},
          path-attribute: tailfile.original.path}
- types: TailFile
  both: {File to Tail: app.log, Initial Start Position: Beginning of Time, Rolling Filename Pattern: '${filename}.*'}
  gives: {type: CollectFiles, directory: ., pattern: 'regex:\Qapp.log\E|\Qapp.\E.*', path-attribute: tailfile.original.path}
- types: TailFile
  one: {File to Tail: '.*/app\.log', tail-mode: Multiple files, tail-base-directory: /logs, tailfile-recursive-lookup: true}
  two: {Files to Tail: '.*/app\.log', Tailing Mode: Multiple files, Base Directory: /logs, Recursive Lookup: true}
  gives: {type: CollectFiles, directory: /logs, pattern: '*/**/app.log', max-age: 24 hours,
          path-attribute: tailfile.original.path}

- types: ConvertRecord
  one: {record-reader: id-reader, record-writer: id-writer, include-zero-record-flowfiles: false}
  two: {Record Reader: id-reader, Record Writer: id-writer, Include Zero Record FlowFiles: false}
  gives: {type: ConvertRecord, reader: reader, writer: writer, on-bad-record: fail-flowfile, keep-empty: false}
- types: QueryRecord
  both: {big: SELECT * FROM FLOWFILE WHERE n > 1}
  one: {record-reader: id-reader, record-writer: id-writer, cache-schema: true, dbf-default-precision: 10}
  two: {Record Reader: id-reader, Record Writer: id-writer, Default Decimal Scale: 0}
  gives: {type: QueryRecord, reader: reader, writer: writer, on-bad-record: fail-flowfile,
          queries: {big: SELECT * FROM FLOWFILE WHERE n > 1}}
- types: UpdateRecord
  both: {/copy: /name}
  one: {record-reader: id-reader, record-writer: id-writer, replacement-value-strategy: record-path-value}
  two: {Record Reader: id-reader, Record Writer: id-writer, Replacement Value Strategy: record-path-value}
  gives: {type: UpdateRecord, reader: reader, writer: writer, on-bad-record: fail-flowfile, value-kind: record-path,
          values: {/copy: /name}}
- types: CSVReader
  as: reader
  both: {Value Separator: '\u0001', Null String: '\\N', Date Format: dd/MM/yyyy, Trim Fields: false}
  one: {schema-access-strategy: schema-name, schema-registry: id-registry, schema-name: '${kind}', Skip Header Line: true,
        schema-text: '${avro.schema}', ignore-csv-header: true, csvutils-character-set: EUC-KR, csv-reader-csv-parser: jackson-csv}
  two: {Schema Access Strategy: schema-name, Schema Registry: id-registry, Schema Name: '${kind}',
        Treat First Line as Header: true, Ignore CSV Header Column Names: true, Character Set: EUC-KR}
  gives: {type: CSVReader, registry: registry, schema-name: '${kind}', header: true, ignore-header-names: true,
          separator: "\x01", escape: \, null-text: \N, trim: false, charset: EUC-KR, allow-uneven-rows: true,
          skip-empty-rows: false, empty-is-null: true, date-format: dd/MM/yyyy, strip-quotes: true, allow-duplicate-names: true}
- types: CSVReader
  as: reader
  both: {schema-access-strategy: csv-header-derived, CSV Format: excel, Value Separator: ;, Trim double quote: false}
  gives: {type: CSVReader, header: true, infer-types: false, separator: ',', trim: false, allow-uneven-rows: true,
          skip-empty-rows: false, empty-is-null: true, allow-duplicate-names: true}
- types: CSVRecordSetWriter
  as: writer
  both: {Schema Write Strategy: full-schema-attribute, Quote Mode: NON_NUMERIC, Record Separator: '\r\n',
         Include Header Line: false, Timestamp Format: yyyyMMddHHmmss, Escape Character: ''}
  one: {schema-access-strategy: inherit-record-schema, schema-protocol-version: 1}
  two: {Schema Access Strategy: inherit-record-schema, CSV Writer: commons-csv}
  gives: {type: CSVWriter, schema-attribute: text, header: false, trim: true, quoting: NON_NUMERIC,
          line-ending: '\r\n', date-format: epoch-millis, time-format: epoch-millis, timestamp-format: yyyyMMddHHmmss}
- types: JsonTreeReader
  as: reader
  one: {starting-field-strategy: NESTED_FIELD, starting-field-name: rows, Allow Comments: false}
  two: {Starting Field Strategy: NESTED_FIELD, Starting Field Name: rows, Parsing Strategy: STANDARD}
  gives: {type: JSONReader, start-field: rows}
- types: JsonRecordSetWriter
  as: writer
  both: {Date Format: yyyy, Time Format: HH, Timestamp Format: yyyy, Allow Scientific Notation: false}
  one: {output-grouping: output-oneline, suppress-nulls: always-suppress, compression-format: gzip, compression-level: 1}
  two: {Output Grouping: output-oneline, Suppress Null Values: always-suppress, Compression Format: gzip}
  gives: {type: JSONWriter, layout: lines, nulls: omit, compression: gzip, date-format: yyyy, time-format: HH,
          timestamp-format: yyyy, scientific-notation: false}
- types: AvroReader
  as: reader
  one: {schema-access-strategy: schema-text-property, cache-size: 1000}
  two: {Schema Access Strategy: schema-text-property, Cache Size: 1000, Fast Reader Enabled: true}
  gives: {type: AvroReader, schema: '${avro.schema}'}
- types: AvroRecordSetWriter
  as: writer
  one: {compression-format: SNAPPY, encoder-pool-size: 32}
  two: {Compression Format: SNAPPY, Encoder Pool Size: 32}
  gives: {type: AvroWriter, compression: snappy}
- types: AvroRecordSetWriter
  as: writer
  both: {Schema Write Strategy: schema-name}
  gives: {type: AvroWriter, schema-attribute: name, embed-schema: false}
- types: ParquetReader
  as: reader
  one: {avro-read-compatibility: true}
  two: {Avro Read Compatibility: true}
  gives: {type: ParquetReader}
- types: ParquetRecordSetWriter
  as: writer
  one: {row-group-size: 16 MB, enable-dictionary-encoding: false, avro-write-old-list-structure: true}
  two: {Row Group Size: 16 MB, Enable Dictionary Encoding: false, Compression Type: UNCOMPRESSED}
  gives: {type: ParquetWriter, compression: none, row-group-size: 16 MB, dictionary: false, two-level-lists: true}
- types: GrokReader
  as: reader
  one: {Grok Expression: "%{INT:n}\n%{WORD:w}", no-match-behavior: skip-line}
  two: {Grok Expressions: "%{INT:n}\n%{WORD:w}", No Match Behavior: skip-line}
  gives: {type: GrokReader, expressions: ['%{INT:n}', '%{WORD:w}'], no-match: skip}
- types: AvroSchemaRegistry
  as: registry
  both: {car: &car '{"type": "record", "name": "car", "fields": [{"name": "id", "type": "long"}]}'}
  one: {avro-reg-validated-field-names: true}
  two: {Validation Strategy: VALIDATE}
  gives: {type: SchemaRegistry, schemas: {car: *car}}

- types: PutKudu
  both: {Kudu Masters: 'a:7051,b:7051', Table Name: logs, record-reader: id-reader, Insert Operation: INSERT_IGNORE,
         Handle Schema Drift: true, Ignore NULL: true, Flush Mode: MANUAL_FLUSH, kudu-operations-timeout-ms: 30000ms,
         kerberos-principal: etl@X, kerberos-password: pw1}
  gives: {type: PutKudu, table: logs, reader: reader, operation: INSERT_IGNORE, on-bad-record: fail-flowfile,
          cluster: {type: KuduCluster, masters: 'a:7051,b:7051', kerberos: {type: KerberosLogin, principal: etl@X, password: pw1}},
          unknown-fields: add, ignore-null: true}
- types: [KeytabCredentialsService, KerberosKeytabUserService]
  as: login
  both: {Kerberos Principal: etl@X, Kerberos Keytab: etl.keytab}
  gives: {type: KerberosLogin, principal: etl@X, keytab: etl.keytab}
- types: KerberosPasswordUserService
  as: login
  both: {Kerberos Principal: etl@X, Kerberos Password: 'p${w'}
  gives: {type: KerberosLogin, principal: etl@X, password: 'p${w'}
- types: KerberosTicketCacheUserService
  as: login
  both: {Kerberos Principal: etl@X}
  gives: {type: KerberosLogin, principal: etl@X}

- types: [DBCPConnectionPool, HadoopDBCPConnectionPool]
  as: pool
  both: {Database Connection URL: 'jdbc:h2:mem:', Database Driver Class Name: org.h2.Driver, Database User: sa,
         Max Total Connections: 3, Max Wait Time: 500 millis, MODE: MySQL, SENSITIVE.key: k3y}
  one: {database-driver-locations: 'a.jar,lib', Validation-query: SELECT 1, dbcp-max-idle-conns: 8, kerberos-user-service: id-login}
  two: {Database Driver Locations: 'a.jar,lib', Validation Query: SELECT 1, Maximum Idle Connections: 8, Kerberos User Service: id-login}
  gives: {type: ConnectionPool, url: 'jdbc:h2:mem:', driver: org.h2.Driver, driver-location: 'a.jar,lib', user: sa,
          password: '#{pool.password}', kerberos: login, max-connections: 3, validation-query: SELECT 1,
          properties: {key: k3y, MODE: MySQL}}
- types: HikariCPConnectionPool
  as: pool
  one: {hikaricp-connection-url: 'jdbc:h2:mem:', hikaricp-max-total-conns: 10, hikaricp-min-idle-conns: 10}
  two: {Database Connection URL: 'jdbc:h2:mem:', Max Total Connections: 10, Max Connection Lifetime: -1}
  gives: {type: ConnectionPool, url: 'jdbc:h2:mem:', max-connections: 10}
- types: [HiveConnectionPool, Hive3ConnectionPool, Hive_1_1ConnectionPool]
  as: pool
  both: {hive-db-connect-url: 'jdbc:hive2://127.0.0.1:10000/;principal=hive/h@X', kerberos-credentials-service: id-login}
  gives: {type: ConnectionPool, url: 'jdbc:hive2://127.0.0.1:10000/;principal=hive/h@X', kerberos: login}
- types: ExecuteSQL
  both: {Database Connection Pooling Service: id-pool, Max Wait Time: 0 seconds}
  one: {SQL select query: SELECT 1, sql-pre-query: "SET a = 'x\\;y'; SET b = 2", compression-format: DEFLATE,
        dbf-normalize: true, dbf-default-precision: 10, dbf-default-scale: 2, esql-fetch-size: 0}
  two: {SQL Query: SELECT 1, SQL Pre-Query: "SET a = 'x\\;y'; SET b = 2", Compression Format: DEFLATE,
        Normalize Table and Column Names: true, Default Decimal Scale: 2, Content Output Strategy: EMPTY}
  gives: {type: ExecuteSQL, compression: deflate, database: pool, query: SELECT 1, before: ["SET a = 'x;y'", SET b = 2],
          normalize-names: true, logical-types: false, default-scale: 2}
- types: ExecuteSQLRecord
  both: {Database Connection Pooling Service: id-pool}
  one: {esqlrecord-record-writer: id-writer, esql-max-rows: 100, esql-output-batch-size: 1, dbf-user-logical-types: true}
  two: {Record Writer: id-writer, Max Rows Per FlowFile: 100, Output Batch Size: 1, Use Avro Logical Types: true}
  gives: {type: ExecuteSQLRecord, writer: writer, database: pool, max-rows: 100, output-batch: 1}
- types: QueryDatabaseTable
  both: {Database Connection Pooling Service: id-pool, Table Name: orders, Maximum-value Columns: 'day, id',
         initial.maxvalue.day: 2024-01-01}
  one: {db-fetch-db-type: MySQL, db-fetch-where-clause: n > 0, transaction-isolation-level: 2, qdbt-max-frags: 0}
  two: {Database Type: MySQL, Additional WHERE Clause: n > 0, Transaction Isolation Level: 2}
  gives: {type: QueryDatabaseTable, database: pool, table: orders, where: n > 0, watermark: [day, id],
          initial-values: {day: 2024-01-01}, isolation: read-committed, logical-types: false}
- types: QueryDatabaseTableRecord
  both: {Database Connection Pooling Service: id-pool, Table Name: orders, Maximum-value Columns: id}
  one: {qdbtr-record-writer: id-writer, initial-load-strategy: Start at Current Maximum Values}
  two: {Record Writer: id-writer, Initial Load Strategy: Start at Current Maximum Values}
  gives: {type: QueryDatabaseTableRecord, writer: writer, database: pool, table: orders, watermark: id, start: now,
          logical-types: false}
- types: PutSQL
  both: {JDBC Connection Pool: id-pool, Batch Size: 100}
  one: {putsql-sql-statement: DELETE FROM t, rollback-on-failure: true, database-session-autocommit: false}
  two: {SQL Statement: DELETE FROM t, Rollback On Failure: true, Database Session AutoCommit: false}
  gives: {type: PutSQL, database: pool, statement: DELETE FROM t, whole-fragments: true, on-error: wait}
- types: PutDatabaseRecord
  both: {Translate Field Names: false}
  one: {put-db-record-dcbp-service: id-pool, put-db-record-record-reader: id-reader, put-db-record-schema-name: sales,
        put-db-record-table-name: '${table}', put-db-record-statement-type: UPSERT, put-db-record-update-keys: 'a, b'}
  two: {Database Connection Pooling Service: id-pool, Record Reader: id-reader, Schema Name: sales,
        Table Name: '${table}', Statement Type: UPSERT, Update Keys: 'a, b', Maximum Batch Size: 1000}
  gives: {type: PutDatabaseRecord, database: pool, reader: reader, table: 'sales.${table}', operation: upsert,
          keys: [a, b], unknown-fields: ignore, on-bad-record: fail-flowfile, exact-names: true}

- types: PutHDFS
  both: {Directory: /raw, Conflict Resolution Strategy: append, Remote Owner: hive, Replication: 2,
         Hadoop Configuration Resources: 'core-site.xml,hdfs-site.xml'}
  one: {Compression codec: BZIP, Permissions umask: '027', writing-strategy: writeAndRename, Kerberos Principal: etl@X,
        Kerberos Keytab: etl.keytab, Kerberos Relogin Period: 4 hours}
  two: {Compression Codec: BZIP, Permissions Umask: '027', Kerberos Principal: etl@X, Kerberos Keytab: etl.keytab}
  gives: {type: PutHDFS, directory: /raw, conflict: append, compression: bzip2, replication: 2, umask: '027', owner: hive,
          hadoop: {resources: 'core-site.xml,hdfs-site.xml', kerberos: {type: KerberosLogin, principal: etl@X, keytab: etl.keytab}}}
- types: PutParquet
  both: {Directory: /raw, avro-write-old-list-structure: false}
  one: {record-reader: id-reader, compression-type: GZIP, overwrite: true, remote-group: etl}
  two: {Record Reader: id-reader, Compression Type: GZIP, Overwrite Files: true, Remote Group: etl}
  gives: {type: PutParquet, directory: /raw, reader: reader, writer: {type: ParquetWriter, compression: gzip},
          conflict: replace, group: etl}
- types: MoveHDFS
  both: {Input Directory or File: /a, Output Directory: /b, HDFS Operation: copy, Ignore Dotted Files: false}
  gives: {type: MoveHDFS, source: /a, directory: /b, operation: copy, hidden: true}
- types: DeleteHDFS
  one: {file_or_directory: /a/*, recursive: false}
  two: {Path: /a/*, Recursive: false}
  gives: {type: DeleteHDFS, path: /a/*, recursive: false}
- types: FetchHDFS
  both: {HDFS Filename: '${path}/${filename}', Compression codec: AUTOMATIC}
  gives: {type: FetchHDFS, compression: automatic}
- types: ListHDFS
  both: {Directory: /a, File Filter: .*csv}
  one: {file-filter-mode: filter-mode-full-path, minimum-file-age: 1 min}
  two: {File Filter Mode: filter-mode-full-path, Minimum File Age: 1 min}
  gives: {type: ListHDFS, directory: /a, min-age: 1 min, pattern: .*csv, hidden: true, match: path}
- types: GetHDFS
  both: {Directory: /a, Keep Source File: true, Recurse Subdirectories: false, Batch Size: 100}
  gives: {type: GetHDFS, directory: /a, subfolders: false, keep: true}

- types: ExecuteScript
  both: {Script Body: 'log.info("${x} ##{y}")', limit: '${n}'}
  one: {Script Engine: Groovy}
  two: {Script Language: Groovy}
  gives: {type: ExecuteScript, script: 'log.info("${x} ##{y}")', properties: {limit: '${n}'}}
- types: ExecuteGroovyScript
  both: {SQL.db: id-pool, CTL.other: id-pool}
  one: {groovyx-script-body: x = 1, groovyx-failure-strategy: transfer to failure}
  two: {Script Body: x = 1, Failure Strategy: transfer to failure}
  gives: {type: ExecuteGroovyScript, script: x = 1, on-failure: failure, sql: {db: pool}, services: {other: pool}}

- types: [ConsumeKafka_0_10, ConsumeKafka_0_11, ConsumeKafka_1_0, ConsumeKafka_2_0, ConsumeKafka_2_6]
  both: {bootstrap.servers: 'a:9092', topic: 'x, y', group.id: g, security.protocol: SASL_SSL, sasl.mechanism: PLAIN,
         sasl.username: u, ssl.context.service: id-ssl, max.poll.records: 10000, client.id: c}
  gives: {type: ConsumeKafka, named: true, topics: [x, y], group: g, start: now, each: flowfile, properties: {client.id: c},
          cluster: {type: KafkaCluster, brokers: 'a:9092', tls: {trust: trust.jks, trust-password: '#{ssl.truststore-password}'},
                    sasl: {mechanism: plain, username: u, password: '#{it.sasl.password}'}}}
- types: [ConsumeKafkaRecord_0_10, ConsumeKafkaRecord_0_11, ConsumeKafkaRecord_1_0, ConsumeKafkaRecord_2_0, ConsumeKafkaRecord_2_6]
  both: {bootstrap.servers: 'a:9092', topic: x.*, topic_type: pattern, group.id: g, auto.offset.reset: earliest,
         record-reader: id-reader, record-writer: id-writer, honor-transactions: false, sasl.mechanism: GSSAPI}
  gives: {type: ConsumeKafka, named: true, cluster: {type: KafkaCluster, brokers: 'a:9092'}, topic-pattern: x.*, group: g,
          read-committed: false, reader: reader, writer: writer}
- types: ConsumeKafka
  both: {Kafka Connection Service: id-kafka, Topics: x, Group ID: g, auto.offset.reset: earliest,
         Processing Strategy: DEMARCATOR, Message Demarcator: "\n", Output Strategy: USE_VALUE}
  gives: {type: ConsumeKafka, named: true, cluster: kafka, topics: x, group: g}
- types: [PublishKafka_0_10, PublishKafka_0_11, PublishKafka_1_0, PublishKafka_2_0, PublishKafka_2_6]
  both: {bootstrap.servers: 'a:9092', topic: '${t}', use-transactions: false, acks: 0, max.request.size: 2 MB,
         security.protocol: SASL_PLAINTEXT, kerberos-user-service: id-login, compression.type: gzip,
         partitioner.class: org.apache.kafka.clients.producer.internals.DefaultPartitioner}
  gives: {type: PublishKafka, cluster: {type: KafkaCluster, brokers: 'a:9092', kerberos: login}, topic: '${t}',
          each: flowfile, key: '${kafka.key}', transactions: false, compression: gzip, properties: {max.request.size: 2097152}}
- types: [PublishKafkaRecord_0_10, PublishKafkaRecord_0_11, PublishKafkaRecord_1_0, PublishKafkaRecord_2_0, PublishKafkaRecord_2_6]
  both: {bootstrap.servers: 'a:9092', topic: t, record-reader: id-reader, record-writer: id-writer, message-key-field: id,
         compression.type: lz4}
  gives: {type: PublishKafka, cluster: {type: KafkaCluster, brokers: 'a:9092'}, topic: t, reader: reader, writer: writer,
          on-bad-record: fail-flowfile, key-field: /id, compression: lz4}
- types: PublishKafka
  both: {Kafka Connection Service: id-kafka, Topic Name: t, Message Demarcator: "\n", Kafka Key: '${id}', partition: '${p}',
         partitioner.class: org.apache.nifi.processors.kafka.pubsub.Partitioners$ExpressionLanguagePartitioner,
         compression.type: zstd}
  gives: {type: PublishKafka, cluster: kafka, topic: t, key: '${id}', partition: '${p}', compression: zstd}
- types: Kafka3ConnectionService
  as: kafka
  both: {bootstrap.servers: 'a:9093', security.protocol: SSL, isolation.level: read_committed, max.block.ms: 5 sec}
  gives: {type: KafkaCluster, brokers: 'a:9093', tls: {}}
