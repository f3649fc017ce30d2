# The cases that write share one table, so each keeps to ids of its own.
- type: ExecuteSQL
  without: [record.count]
  properties: {Database Connection Pooling Service: '@pool'}
  varying: [executesql.query.duration, executesql.query.executiontime, executesql.query.fetchtime, executesql.error.message]
  cases:
    rows: {properties: {SQL select query: SELECT * FROM TOWNS}, view: avro, inputs: [x]}
    the query as content:
      view: avro
      inputs: [{text: 'SELECT TOWN FROM TOWNS WHERE ID = ?', attributes: {sql.args.1.type: 4, sql.args.1.value: 2}}]
    no row: {properties: {SQL select query: SELECT * FROM TOWNS WHERE ID = 0}, view: avro}
    a bad query: {inputs: [SELECT * FROM GONE]}
- type: ExecuteSQLRecord
  without: [result.identifier, fragment.last]
  properties: {Database Connection Pooling Service: '@pool', esqlrecord-record-writer: '@toJson'}
  varying: [executesql.query.duration, executesql.query.executiontime, executesql.query.fetchtime, executesql.error.message]
  cases:
    in parts: {properties: {SQL select query: SELECT * FROM TOWNS, esql-max-rows: 1}, inputs: [x]}
    no row: {properties: {SQL select query: SELECT * FROM TOWNS WHERE ID = 0}, inputs: [x]}
    types:
      differs: 'without logical types'
      inputs:
      - >-
        SELECT CAST(1.5 AS DECIMAL(4, 2)) D, DATE '2024-02-29' T, TIMESTAMP '2024-02-29 10:00:00.5' S, TRUE B,
        CAST(NULL AS INT) N
- type: QueryDatabaseTable
  without: [record.count]
  properties: {Database Connection Pooling Service: '@pool', Table Name: TOWNS}
  cases:
    a watermark: {properties: {Maximum-value Columns: ID}, view: avro}
- type: QueryDatabaseTableRecord
  without: [result.identifier, fragment.last]
  properties: {Database Connection Pooling Service: '@pool', Table Name: TOWNS, qdbtr-record-writer: '@toJson'}
  cases:
    from a value: {properties: {Maximum-value Columns: ID, initial.maxvalue.ID: 1}}
    in parts: {properties: {Columns to Return: TOWN, qdbt-max-rows: 1}}
    no row: {properties: {db-fetch-where-clause: ID = 0}}
- type: PutSQL
  without: [error.message]
  properties: {JDBC Connection Pool: '@notes'}
  varying: [executesql.query.duration, executesql.query.executiontime, executesql.query.fetchtime, executesql.error.message]
  cases:
    arguments:
      inputs: [{text: 'INSERT INTO NOTES VALUES (10, ?)', attributes: {sql.args.1.type: 12, sql.args.1.value: "é'"}}]
      then:
        type: ExecuteSQLRecord
        properties: {Database Connection Pooling Service: '@notes', esqlrecord-record-writer: '@toJson', SQL select query: 'SELECT * FROM NOTES WHERE SHORT_TEXT = ?'}
    a key twice: {inputs: ["INSERT INTO NOTES VALUES (1, 'x')"]}
    not SQL: {inputs: [nonsense]}
    an argument of another type:
      inputs: [{text: 'INSERT INTO NOTES VALUES (?, NULL)', attributes: {sql.args.1.type: 4, sql.args.1.value: x}}]
- type: PutDatabaseRecord
  properties:
    {put-db-record-dcbp-service: '@notes', put-db-record-record-reader: '@json', put-db-record-table-name: NOTES, put-db-record-statement-type: INSERT}
  varying: [executesql.query.duration, executesql.query.executiontime, executesql.query.fetchtime, putdatabaserecord.error]
  cases:
    insert:
      inputs: ['[{"id": 20, "shortText": "é", "more": 1}, {"id": 21}]']
      then:
        type: ExecuteSQLRecord
        properties: {Database Connection Pooling Service: '@notes', esqlrecord-record-writer: '@toJson', SQL select query: 'SELECT * FROM NOTES WHERE ID IN (20, 21)'}
    update:
      properties: {put-db-record-statement-type: UPDATE}
      inputs: ['{"id": 2, "short_text": "new"}']
      then:
        type: ExecuteSQLRecord
        properties: {Database Connection Pooling Service: '@notes', esqlrecord-record-writer: '@toJson', SQL select query: SELECT * FROM NOTES WHERE ID = 2}
    a key twice: {inputs: ['[{"id": 22}, {"id": 1}]']}
    a further field refused: {properties: {put-db-record-unmatched-field-behavior: Fail on Unmatched Fields}, inputs: ['{"id": 23, "more": 1}']}
    not JSON: {inputs: ['{"id"']}
- type: ConvertJSONToSQL
  properties: {JDBC Connection Pool: '@notes', Table Name: NOTES, Statement Type: INSERT}
  cases:
    with its PutSQL:
      differs: 'ConvertJSONToSQL'
      inputs: ['{"id": 30, "shortText": "a"}']
      then: {type: PutSQL, from: sql, properties: {JDBC Connection Pool: '@notes'}}
