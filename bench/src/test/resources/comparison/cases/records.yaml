- type: SplitRecord
  properties: {Record Reader: '@json', Record Writer: '@toJson', Records Per Split: 2}
  cases:
    a rest: {inputs: ['[{"a": 1}, {"a": null}, {"a": 3}]']}
    no record: {inputs: ['[]', '']}
    not JSON: {inputs: ['[{"a": 1}, {"a"']}
    CSV by an attribute:
      properties: {Record Reader: '@csv', Record Writer: '@toCsv', Records Per Split: '${n}'}
      inputs: [{text: "a,b\n1,\"x\ny\"\n2,é\n", attributes: {n: 1}}]
    a bad record: {properties: {Record Reader: '@typedCsv'}, inputs: ["id,name\n1,a\nx,b\n"]}
- type: PartitionRecord
  properties: {record-reader: '@json', record-writer: '@toJson'}
  cases:
    one value: {properties: {k: /k}, inputs: ['[{"k": "a", "n": 1}, {"k": "a", "n": 2}]']}
    two values:
      {differs: '`fragment.index` of a partition',
       properties: {k: /k}, inputs: ['[{"k": "a", "n": 1}, {"k": "b", "n": 2}, {"k": "a", "n": 3}]']}
    null and a missing field: {properties: {k: /k, gone: /gone}, inputs: ['[{"k": null, "n": 1}, {"n": 2}]']}
    numbers and nesting: {properties: {n: /o/n, f: /f, o: /o}, inputs: ['{"o": {"n": 5}, "f": 1.5}']}
    a function: {properties: {day: "substringBefore(/at, ' ')"}, inputs: ['{"at": "Mon noon"}']}
    no record: {properties: {k: /k}, inputs: ['[]']}
    not JSON: {properties: {k: /k}, inputs: ['{"k"']}
- type: ValidateRecord
  properties: {record-reader: '@typedJson', record-writer: '@toJson'}
  cases:
    valid:
      {differs: 'A valid record',
       inputs: ['[{"id": 1, "name": "a"}, {"id": 2}]']}
    a required field is missing: {inputs: ['[{"id": 1, "name": "a"}, {"id": null, "name": "b"}]']}
    another type: {inputs: ['[{"id": "1", "name": "a"}]', '[{"id": "x", "name": "a"}]', '[{"id": 1, "name": 5}]']}
    another type forgiven:
      {differs: 'A valid record',
       properties: {strict-type-checking: false}, inputs: ['[{"id": "1", "name": "a"}]', '[{"id": "x", "name": "a"}]']}
    a fraction: {inputs: ['[{"id": 1.5, "name": "a"}]']}
    a further field: {inputs: ['[{"id": 1, "name": "a", "more": true}]']}
    a further field refused: {properties: {allow-extra-fields: false}, inputs: ['[{"id": 1, "name": "a", "more": true}]']}
    details:
      {differs: 'The details',
       properties: {validation-details-attribute-name: why}, inputs: ['[{"id": null, "name": "b"}]']}
    CSV:
      properties: {record-reader: '@typedCsv', record-writer: '@toCsv', strict-type-checking: false}
      inputs: ["id,name\n1,a\nx,b\n,c\n"]
    strict CSV: {properties: {record-reader: '@typedCsv', record-writer: '@toCsv'}, inputs: ["id,name\n1,a\n"]}
    a schema of its own:
      properties:
        record-reader: '@json'
        schema-access-strategy: schema-text-property
        schema-text: '{"type":"record","name":"r","fields":[{"name":"n","type":"int"}]}'
      inputs: ['[{"n": 1}, {"n": null}]']
    not JSON: {inputs: ['{"id"']}
    no record: {inputs: ['[]']}
- type: LookupRecord
  properties: {record-reader: '@json', record-writer: '@toJson', lookup-service: '@towns', key: /id}
  cases:
    into a field:
      {differs: 'A result field that is text',
       properties: {result-record-path: /at}, inputs: ['[{"id": 1, "at": null}, {"id": 2, "at": null}]']}
    into a new field: {properties: {result-record-path: /at}, inputs: ['[{"id": 1}, {"id": 9}]']}
    matched and unmatched:
      properties: {routing-strategy: route-to-matched-unmatched}
      inputs: ['[{"id": 1}, {"id": 9}, {"id": null}]']
    merged fields: {properties: {result-record-path: /, result-contents: record-fields}, inputs: ['[{"id": 1}]']}
    a key as text: {properties: {routing-strategy: route-to-matched-unmatched}, inputs: ['[{"id": "1"}]']}
    a key that is no number:
      {differs: 'the key column cannot hold',
       properties: {routing-strategy: route-to-matched-unmatched}, inputs: ['[{"id": "1 OR 1=1"}]']}
    no record: {inputs: ['[]']}
    not JSON: {inputs: ['{"id"']}
- type: ConvertRecord
  varying: [record.error.message]
  properties: {record-reader: '@csv', record-writer: '@toJson'}
  cases:
    CSV to JSON: {inputs: ["a,b\r\n1,\"x,\n\"\"y\"\"\"\r\n\r\n é ,\n\"\",z\n"]}
    spaces inside quotes: {differs: 'inside the quotes', inputs: ["a\n\" x \"\n"]}
    short and long rows: {inputs: ["a,b\n1\n1,2,3\n"]}
    only a header: {inputs: ["a,b\n"]}
    none left out: {properties: {include-zero-record-flowfiles: false}, inputs: ["a,b\n"]}
    an open quote: {inputs: ["a,b\n1,\"x\n"]}
    a byte order mark: {inputs: ["\uFEFFa,b\n1,2\n"]}
    JSON to CSV:
      properties: {record-reader: '@json', record-writer: '@toCsv'}
      inputs: ['[{"a": 1, "b": "x,y"}, {"a": null, "c": true}, {"a": 3, "b": "q\"r"}]']
    mixed types: {properties: {record-reader: '@json'}, inputs: ['{"a": 1, "o": {"l": [1, 2]}} {"a": "x", "o": null}']}
    a schema: {properties: {record-reader: '@typedCsv'}, inputs: ["id,name\n1,a\n2,\n", "id,name\nx,a\n"]}
- type: UpdateRecord
  varying: [record.error.message]
  properties: {record-reader: '@json', record-writer: '@toJson'}
  cases:
    a literal: {properties: {/a: '${field.value:toUpper()}-${filename}'}, inputs: ['[{"a": "é"}, {"a": null}]']}
    a new field: {properties: {/b: x}, inputs: ['{"a": 1}']}
    a path:
      properties: {replacement-value-strategy: record-path-value, /a: "concat(/a, '-', /o/b)"}
      inputs: ['{"a": "x", "o": {"b": 2}}']
    a filter: {properties: {"/l[*][./k = 'a']/v": hit}, inputs: ['{"l": [{"k": "a", "v": "1"}, {"k": "b", "v": "2"}]}']}
    a value that does not fit: {differs: 'does not fit its field', properties: {record-reader: '@typedJson', /id: x}, inputs: ['{"id": 1, "name": "a"}']}
    no record: {properties: {/a: x}, inputs: ['[]']}
    not JSON: {properties: {/a: x}, inputs: ['{"a"']}
- type: QueryRecord
  without: [record.error.message, QueryRecord.Route]
  properties: {record-reader: '@typedJson', record-writer: '@toJson'}
  cases:
    a filter:
      properties: {big: SELECT * FROM FLOWFILE WHERE id > 1, named: SELECT UPPER(name) AS n FROM FLOWFILE WHERE name IS NOT NULL}
      inputs: ['[{"id": 1, "name": "é"}, {"id": 2, "name": null}]']
    none left out:
      properties: {include-zero-record-flowfiles: false, q: SELECT * FROM FLOWFILE WHERE id > 1}
      inputs: ['[{"id": 1, "name": "a"}]', '[]']
    a column that is not there: {properties: {q: SELECT gone FROM FLOWFILE}, inputs: ['[{"id": 1, "name": "a"}]']}
    not JSON: {properties: {q: SELECT * FROM FLOWFILE}, inputs: ['{"id"']}
