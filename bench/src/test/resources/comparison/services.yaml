# The services that cases refer to as @name, with the properties of NiFi 1.
json: {type: JsonTreeReader}
csv: {type: CSVReader, properties: {schema-access-strategy: csv-header-derived}}
typedJson:
  type: JsonTreeReader
  properties:
    schema-access-strategy: schema-text-property
    schema-text: '{"type":"record","name":"r","fields":[{"name":"id","type":"long"},{"name":"name","type":["null","string"]}]}'
typedCsv:
  type: CSVReader
  properties:
    schema-access-strategy: schema-text-property
    schema-text: '{"type":"record","name":"r","fields":[{"name":"id","type":"long"},{"name":"name","type":["null","string"]}]}'
    Skip Header Line: true
toJson: {type: JsonRecordSetWriter}
toCsv: {type: CSVRecordSetWriter}
requests: {type: StandardHttpContextMap}
impatient: {type: StandardHttpContextMap, properties: {Request Expiration: 1 sec}}
pool:
  type: DBCPConnectionPool
  properties:
    Database Connection URL: >-
      jdbc:h2:mem:towns;INIT=CREATE TABLE IF NOT EXISTS TOWNS(ID INT, TOWN VARCHAR(20), SIZE INT)
      AS VALUES (1, 'Oslo', 7), (2, 'Lima', NULL)
    Database Driver Class Name: org.h2.Driver
    database-driver-locations: '@driver'
towns:
  type: DatabaseRecordLookupService
  properties:
    dbrecord-lookup-dbcp-service: '@pool'
    dbrecord-lookup-table-name: TOWNS
    dbrecord-lookup-key-column: ID
    dbrecord-lookup-value-columns: TOWN, SIZE
notes:
  type: DBCPConnectionPool
  properties:
    Database Connection URL: >-
      jdbc:h2:mem:notes;INIT=CREATE TABLE IF NOT EXISTS NOTES(ID INT PRIMARY KEY, SHORT_TEXT VARCHAR(9))
      AS VALUES (1, 'one'), (2, 'two'), (3, 'three'), (4, 'four')
    Database Driver Class Name: org.h2.Driver
    database-driver-locations: '@driver'
    Max Total Connections: 1
    Max Wait Time: 30 sec
