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
      differs: 'An empty CSV cell'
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
