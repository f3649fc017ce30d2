# Types that become one of another name. standard.yaml explains the form.

- types: ConvertAvroToJSON
  both: {JSON container options: array, Wrap Single Record: false}
  gives: {type: ConvertRecord, reader: {type: AvroReader}, on-bad-record: fail-flowfile,
          writer: {type: JSONWriter, layout: object-or-array, timestamp-format: epoch-millis}}
- types: ConvertCSVToAvro
  both: {Record schema: '${inferred.avro.schema}', CSV delimiter: '\t', Use CSV header line: true, Lines to skip: 2,
         CSV charset: EUC-KR, kite-compression-type: NONE}
  gives: {type: ConvertRecord, writer: {type: AvroWriter},
          reader: {type: CSVReader, schema: '${inferred.avro.schema}', charset: EUC-KR, separator: '\t', escape: \, header: true,
                   skip-lines: 2, trim: false}}
- types: SplitAvro
  both: {Split Strategy: Record, Output Size: 10, Output Strategy: Bare Record, Transfer Metadata: false}
  gives: {type: SplitRecord, reader: {type: AvroReader}, writer: {type: AvroWriter, embed-schema: false}, records: 10,
          on-bad-record: fail-flowfile}
- types: ConvertJSONToSQL
  both: {JDBC Connection Pool: id-pool, Statement Type: INSERT, Schema Name: sales, Table Name: '${table}'}
  gives: {type: UpdateAttribute, set: {sql.table: 'sales.${table}'}}
- types: [PutHiveQL, PutHive_1_1QL]
  both: {Hive Database Connection Pooling Service: id-pool, hive-batch-size: 100, hive-charset: UTF-8, statement-delimiter: ;}
  gives: {type: PutSQL, database: pool, hive-script: true, auto-commit: true}
- types: PutHive3QL
  both: {hive3-dbcp-service: id-pool, hive3-query-timeout: 90, hive3-charset: UTF-8, rollback-on-failure: true}
  gives: {type: PutSQL, database: pool, hive-script: true, auto-commit: true, timeout: 90s, on-error: wait}
- types: com.cloudera.nifi.service.dbcp.impala.ImpalaConnectionPool
  as: pool
  both: {Database Hostname: 127.0.0.1, Schema Name: sales, AuthMech: 1, KrbRealm: X, kerberos-user-service: id-login}
  gives: {type: ConnectionPool, kerberos: login, url: 'jdbc:hive2://127.0.0.1:21050/sales;principal=impala/127.0.0.1@X'}
- types: PutKafka
  both: {Known Brokers: 'a:9092', Topic Name: t, Message Delimiter: "\n", Client Name: c, Delivery Guarantee: 0,
         Compression Codec: gzip, Max Buffer Size: 5 MB}
  gives: {type: PublishKafka, cluster: {type: KafkaCluster, brokers: 'a:9092'}, topic: t, transactions: false,
          compression: gzip, properties: {client.id: c}}
- types: FreeFormTextRecordSetWriter
  as: writer
  both: {Text: '${id}: ${name}', Character Set: UTF-8}
  gives: {type: TextWriter, text: '${id}: ${name}'}
- types: PostHTTP
  both: {URL: 'http://127.0.0.1:1/in', Send as FlowFile: false, Data Timeout: 1 min, Compression Level: 0, User Agent: etl,
         Max Batch Size: 100 MB, Use Chunked Encoding: true}
  gives: {type: InvokeHTTP, url: 'http://127.0.0.1:1/in', method: POST, when-down: route, follow-redirects: false,
          ignore-body: true, chunked: true, connect-timeout: 30 sec, read-timeout: 1 min, headers: {User-Agent: etl}}
- types: HashContent
  both: {Hash Attribute Name: md5}
  gives: {type: HashContent, algorithm: MD5, attribute: md5}
- types: CryptographicHashContent
  one: {hash_algorithm: SHA-512, fail_when_empty: true}
  two: {Hash Algorithm: SHA-512, Fail When Content Empty: true}
  gives: {type: HashContent, algorithm: SHA-512, attribute: content_SHA-512, fail-when-empty: true}
