# The flow of `./millrace demo`: three jobs, on local files and an embedded H2 database.
parameters:
  demo: ./millrace-demo
services:
  shop: {type: ConnectionPool, url: "jdbc:h2:#{demo}/shop;DB_CLOSE_ON_EXIT=FALSE"}
groups:
  # Vehicle logs that are dropped in a folder become dated files.
  logs-to-files:
    was: /  # takes over from a demo that had this job alone
    processors:
      read: {type: SpoolFiles, directory: "#{demo}/spool", when-done: delete}
      stamp:
        type: UpdateAttribute
        from: read
        set: {day: "${now():format('yyyyMMdd')}"}
      filter: {type: MatchLines, from: stamp, pattern: '^\d{14}'}
      append: {type: AppendToLines, from: filter.matched, text: ",${day}"}
      store:
        type: RollFiles
        from: append
        directory: "#{demo}/collect/day=${day}"
        prefix: vehicles.
        suffix: .log
        roll-age: 1m

  # A web server's live log becomes rows of a table.
  logs-to-table:
    processors:
      follow: {type: CollectFiles, directory: "#{demo}/logs", pattern: "*.log"}
      parse:
        type: ConvertRecord
        from: follow
        reader:
          type: CSVReader
          schema: ts timestamp, path string, status int, ms int
          header: false
        writer: {type: AvroWriter}
        keep-empty: false
      load: {type: PutDatabaseRecord, from: parse, database: shop, table: requests, reader: {type: AvroReader}}

  # The new rows of a table become Parquet files.
  database-to-parquet:
    processors:
      query:
        type: QueryDatabaseTableRecord
        every: 5s
        database: shop
        table: orders
        watermark: id
        writer: {type: AvroWriter}
      store:
        type: RollFiles
        from: query
        directory: "#{demo}/lake/orders/day=${now():format('yyyyMMdd')}"
        suffix: .parquet
        reader: {type: AvroReader}
        writer: {type: ParquetWriter}
        roll-age: 1m

layout:
  labels:
    bad-rows:
      group: logs-to-table
      text: A few lines have n/a for ms, and wait as failures. Set null-text to n/a in the reader of parse, then retry them.
      width: 420
      height: 56
