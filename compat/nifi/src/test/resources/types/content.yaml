# JSON, searching, batches and pace, in the form of standard.yaml.

- types: EvaluateJsonPath
  both: {Return Type: json, Path Not Found Behavior: skip, Null Value Representation: "the string 'null'", order.id: $.id}
  gives: {type: EvaluateJsonPath, paths: {order.id: $.id}, destination: content, returns: json, missing: skip, null-text: 'null'}
- types: SplitJson
  both: {JsonPath Expression: $.items, Null Value Representation: empty string, Max String Length: 20 MB}
  gives: {type: SplitJson, path: $.items}
- types: AttributesToJSON
  both: {Attributes List: 'a, b', Destination: flowfile-content, Null Value: true, JSON Handling Strategy: NESTED}
  one: {attributes-to-json-regex: x.*}
  two: {Attributes Regular Expression: x.*}
  gives: {type: AttributesToJSON, attributes: [a, b], pattern: x.*, missing-as-null: true, nested: true, destination: content}
- types: JoltTransformJSON
  one: {jolt-transform: jolt-transform-shift, jolt-spec: '{"a": "b"}', pretty_print: true, Transform Cache Size: 1}
  two: {Jolt Transform: jolt-transform-shift, Jolt Specification: '{"a": "b"}', Pretty Print: true, JSON Source: FLOW_FILE}
  gives: {type: JoltTransformJSON, operation: shift, spec: '{"a": "b"}', pretty: true}
- types: JoltTransformJSON
  both: {Jolt Specification: conf/spec.json}
  gives: {type: JoltTransformJSON, spec-file: conf/spec.json}

- types: ExtractText
  both: {Enable DOTALL Mode: true, Enable Case-insensitive Matching: true, Include Capture Group 0: false, p: (a)}
  one: {extract-text-enable-repeating-capture-group: true, extract-text-enable-named-groups: true}
  two: {Enable Repeating Capture Group: true, Enable Named Groups: true}
  gives: {type: ExtractText, patterns: {p: (?is)(a)}, group-zero: false, repeat: true, named-groups: true}
- types: RouteText
  both: {Matching Strategy: Starts With, Ignore Case: true, Grouping Regular Expression: (.).*, big: '${a}'}
  gives: {type: RouteText, rules: {big: '${a}'}, match: starts-with, ignore-case: true, group-by: (.).*}
- types: RouteOnContent
  both: {Content Buffer Size: 2 MB, big: a.*}
  gives: {type: RouteOnContent, rules: {big: a.*}, whole: true, max-size: 2 MB}

- types: MergeContent
  both: {Minimum Number of Entries: 5, Maximum Group Size: 1 MB, Max Bin Age: 5 mins, Delimiter Strategy: Text,
         Correlation Attribute Name: k, Attribute Strategy: Keep All Unique Attributes}
  one: {Demarcator File: ',', Header File: '[', Maximum number of Bins: 9, mergecontent-metadata-strategy: Ignore Metadata}
  two: {Demarcator: ',', Header: '[', Maximum Number of Bins: 9, Metadata Strategy: Ignore Metadata}
  gives: {type: MergeContent, group-by: k, min-count: 5, max-size: 1 MB, max-age: 5 mins, max-bins: 9,
          keep-attributes: undisputed, header: '[', separator: ',', avro-metadata: none}
- types: MergeContent
  both: {Merge Strategy: Defragment, Minimum Number of Entries: 5000, Merge Format: ZIP, Delimiter Strategy: Text, Header: x}
  gives: {type: MergeContent, strategy: defragment, max-bins: 5, format: zip}
- types: MergeRecord
  one: {record-reader: id-reader, record-writer: id-writer, min-records: 2, max-records: 3, max-bin-age: 1 min, max.bin.count: 4}
  two: {Record Reader: id-reader, Record Writer: id-writer, Minimum Number of Records: 2, Maximum Number of Records: 3,
        Max Bin Age: 1 min, Maximum Number of Bins: 4}
  gives: {type: MergeRecord, reader: reader, writer: writer, min-count: 2, max-count: 3, max-age: 1 min, max-bins: 4}
- types: CompressContent
  both: {Mode: decompress, Update Filename: true}
  gives: {type: CompressContent, mode: decompress, format: mime-type, update-filename: true}
- types: UnpackContent
  both: {Packaging Format: zip, File Filter: csv$, Filename Character Set: IBM437}
  gives: {type: UnpackContent, format: zip, pattern: csv$, charset: IBM437}

- types: SplitRecord
  both: {Record Reader: id-reader, Record Writer: id-writer, Records Per Split: 9}
  gives: {type: SplitRecord, reader: reader, writer: writer, records: 9, on-bad-record: fail-flowfile}
- types: PartitionRecord
  one: {record-reader: id-reader, record-writer: id-writer, k: /k}
  two: {Record Reader: id-reader, Record Writer: id-writer, k: /k}
  gives: {type: PartitionRecord, reader: reader, writer: writer, by: {k: /k}, on-bad-record: fail-flowfile}
- types: ValidateRecord
  one: {record-reader: id-reader, record-writer: id-writer, invalid-record-writer: id-writer, coerce-types: true,
        schema-access-strategy: schema-name-property, schema-registry: id-registry, allow-extra-fields: false}
  two: {Record Reader: id-reader, Record Writer: id-writer, Record Writer for Invalid Records: id-writer,
        Force Types From Reader Schema: true, Schema Access Strategy: schema-name, Schema Registry: id-registry,
        Allow Extra Fields: false}
  gives: {type: ValidateRecord, reader: reader, writer: writer, invalid-writer: writer, schema-name: '${schema.name}',
          registry: registry, allow-extra-fields: false, strict-types: false, on-bad-record: fail-flowfile}
- types: LookupRecord
  one: {record-reader: id-reader, record-writer: id-writer, lookup-service: id-lookup, key: /k, result-record-path: /r,
        result-contents: record-fields, routing-strategy: route-to-matched-unmatched}
  two: {Record Reader: id-reader, Record Writer: id-writer, Lookup Service: id-lookup, key: /k, Result RecordPath: /r,
        Record Result Contents: record-fields, Routing Strategy: route-to-matched-unmatched}
  gives: {type: LookupRecord, reader: reader, writer: writer, lookup: lookup, key: /k, result: /r, merge-fields: true,
          split: true, on-bad-record: fail-flowfile}
- types: DatabaseRecordLookupService
  as: lookup
  one: {dbrecord-lookup-dbcp-service: id-pool, dbrecord-lookup-table-name: t, dbrecord-lookup-key-column: k,
        dbrecord-lookup-value-columns: 'a, b', dbrecord-lookup-cache-size: 9, Cache Expiration: 0 secs}
  two: {Database Connection Pooling Service: id-pool, Table Name: t, Lookup Key Column: k, Lookup Value Columns: 'a, b',
        Cache Size: 9, Clear Cache on Enabled: true}
  gives: {type: DatabaseLookup, database: pool, table: t, key-column: k, columns: [a, b], cache-size: 9}

- types: RetryFlowFile
  one: {retry-attribute: n, maximum-retries: 5, penalize-retries: false, Fail on Non-numerical Overwrite: true, reuse-mode: warn, why: x}
  two: {Retry Attribute: n, Maximum Retries: 5, Penalize Retries: false, Fail on Nonnumerical Overwrite: true, Reuse Mode: warn, why: x}
  gives: {type: RetryFlowFile, max-retries: 5, attribute: n, penalize: false, fail-on-text: true, reuse: warn, when-exceeded: {why: x}}
- types: ControlRate
  both: {Rate Control Criteria: data rate or flowfile count, Maximum Data Rate: 1 MB, Maximum FlowFile Rate: 9,
         Time Duration: 1 sec, Grouping Attribute: k, Rate Exceeded Strategy: "Route to 'rate exceeded'"}
  gives: {type: ControlRate, per: 1 sec, max-count: 9, max-size: 1 MB, group-by: k, excess: route}
