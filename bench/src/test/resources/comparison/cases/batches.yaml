- type: MergeContent
  properties: {Minimum Number of Entries: 2, Maximum Number of Entries: 2, Delimiter Strategy: Do Not Use Delimiters}
  cases:
    end to end:
      inputs: [{text: a, attributes: {same: 1, other: 1, mime.type: text/csv}}, {text: b, attributes: {same: 1, other: 2, mime.type: text/csv}}]
    delimiters:
      properties: {Delimiter Strategy: Text, Header File: '${filename}[', Demarcator File: "\n", Footer File: ']'}
      inputs: [a, '', c, d]
    undisputed attributes:
      properties: {Attribute Strategy: Keep All Unique Attributes}
      inputs: [{text: a, attributes: {one: 1, both: 1}}, {text: b, attributes: {two: 2, both: 2}}]
    different types: {inputs: [{text: a, attributes: {mime.type: text/csv}}, {text: b, attributes: {mime.type: text/xml}}]}
    one alone: {properties: {Minimum Number of Entries: 1}, inputs: [a]}
    by an attribute:
      properties: {Correlation Attribute Name: k}
      inputs: [{text: a, attributes: {k: 1}}, {text: b, attributes: {k: 2}}, {text: c, attributes: {k: 1}}, {text: d, attributes: {k: 2}}]
    too few: {live: true, inputs: [a, b, c]}
    too old: {properties: {Max Bin Age: 1 sec}, inputs: [a]}
    too large for a bin:
      differs: 'larger than a bin'
      properties: {Minimum Number of Entries: 1, Maximum Number of Entries: 9, Maximum Group Size: 4 B}
      inputs: [aaaaaa]
    a small one after a full bin:
      differs: 'would fit an earlier bin'
      properties: {Minimum Number of Entries: 1, Maximum Number of Entries: 9, Maximum Group Size: 4 B}
      inputs: [aaa, bbb, c]
    fragments:
      properties: {Merge Strategy: Defragment}
      inputs:
        - {text: c, attributes: {fragment.identifier: x, fragment.index: 10, fragment.count: 3, segment.original.filename: whole}}
        - {text: a, attributes: {fragment.identifier: x, fragment.index: 1, fragment.count: 3, segment.original.filename: whole}}
        - {text: b, attributes: {fragment.identifier: x, fragment.index: 2, fragment.count: 3, segment.original.filename: whole}}
    a fragment is missing:
      properties: {Merge Strategy: Defragment, Max Bin Age: 1 sec}
      live: true
      inputs: [{text: a, attributes: {fragment.identifier: x, fragment.index: 1, fragment.count: 2}}]
    a fragment twice:
      differs: 'the same `fragment.index`'
      properties: {Merge Strategy: Defragment}
      inputs:
        - {text: a, attributes: {fragment.identifier: x, fragment.index: 1, fragment.count: 2}}
        - {text: a, attributes: {fragment.identifier: x, fragment.index: 1, fragment.count: 2}}
    a fragment with no number:
      properties: {Merge Strategy: Defragment}
      inputs: [{text: a, attributes: {fragment.identifier: x, fragment.index: one, fragment.count: 1}}]
    zip:
      properties: {Merge Format: ZIP, Keep Path: true}
      inputs: [{text: a, attributes: {filename: é.txt, path: ./x/y}}, {text: b, attributes: {filename: b}}]
      view: archive
    one name twice in a zip:
      {differs: 'cannot join its bin',
       properties: {Merge Format: ZIP}, inputs: [a, b], view: archive}
    a name that leads out:
      {differs: 'leads out of a folder',
       properties: {Merge Format: ZIP}, inputs: [a, {text: b, attributes: {filename: ../b}}], view: archive}
    tar: {properties: {Merge Format: TAR}, inputs: [a, {text: b, attributes: {filename: b}}], view: archive}
    avro: {properties: {Merge Format: Avro}, inputs: [{avro: k, text: "a\nb"}, {avro: k, text: c}], view: avro}
    avro of two schemas:
      {differs: 'cannot join its bin',
       properties: {Merge Format: Avro}, inputs: [{avro: k, text: a}, {avro: other, text: b}], view: avro}
- type: MergeRecord
  properties: {record-reader: '@json', record-writer: '@toJson', min-records: 3, max-records: 3}
  cases:
    records: {inputs: [{text: '[{"a": 1}, {"a": 2}]', attributes: {k: 1}}, {text: '{"a": 3}', attributes: {k: 1}}]}
    over the most: {inputs: ['[{"a": 1}, {"a": 2}]', '[{"a": 3}, {"a": 4}]']}
    two schemas: {properties: {min-records: 1}, inputs: ['{"a": 1}', '{"b": "x"}']}
    CSV: {properties: {record-reader: '@csv', record-writer: '@toCsv'}, inputs: ["a,b\n1,\"x,y\"\n", "a,b\r\n2,\r\n3,é"]}
    not JSON: {properties: {min-records: 1}, inputs: ['{"a": ']}
    no record: {properties: {min-records: 1, max-bin-age: 1 sec}, inputs: ['[]']}
    fragments out of order:
      differs: 'Fragments that arrive out of order'
      properties: {merge-strategy: Defragment}
      inputs:
        - {text: '{"a": 2}', attributes: {fragment.identifier: x, fragment.index: 1, fragment.count: 2}}
        - {text: '{"a": 1}', attributes: {fragment.identifier: x, fragment.index: 0, fragment.count: 2}}
- type: CompressContent
  properties: {Update Filename: true}
  cases:
    gzip: {properties: {Compression Format: gzip}, inputs: [text, ''], view: gz}
    deflate:
      {differs: '`mime.type` after deflate',
       properties: {Compression Format: deflate}, inputs: [text], view: deflate}
    bzip2: {properties: {Compression Format: bzip2}, inputs: [text], view: bzip2}
    xz: {properties: {Compression Format: xz-lzma2}, inputs: [text], view: xz}
    lzma: {properties: {Compression Format: lzma}, inputs: [text], view: lzma}
    zstd: {properties: {Compression Format: zstd}, inputs: [text], view: zstd}
    lz4: {properties: {Compression Format: lz4-framed}, inputs: [text], view: lz4-framed}
    snappy: {properties: {Compression Format: snappy}, inputs: [text]}
    snappy framed: {properties: {Compression Format: snappy framed}, inputs: [text]}
    snappy for Hadoop: {properties: {Compression Format: snappy-hadoop}, inputs: [text]}
    gunzip:
      properties: {Mode: decompress, Compression Format: gzip}
      inputs: [{text: a, compress: gz, attributes: {filename: a.GZ, mime.type: application/gzip}}, {text: b, compress: gz, times: 2}]
    no gzip: {properties: {Mode: decompress, Compression Format: gzip}, inputs: [plain, '', {text: text, compress: gz, cut: 6}]}
    by type:
      properties: {Mode: decompress}
      inputs:
        - {text: a, compress: bzip2, attributes: {mime.type: application/x-bzip2}}
        - {text: b, compress: lzma, attributes: {mime.type: application/x-lzma}}
        - {text: c, compress: zstd, attributes: {mime.type: application/zstd}}
        - {text: d, compress: lz4-framed, attributes: {mime.type: application/x-lz4-framed}}
        - {text: other, attributes: {mime.type: text/plain}}
        - untyped
    xz by type:
      {differs: '`application/x-xz`',
       properties: {Mode: decompress}, inputs: [{text: a, compress: xz, attributes: {mime.type: application/x-xz}}]}
- type: UnpackContent
  without: [absolute.path]
  cases:
    zip: {properties: {Packaging Format: zip}, inputs: [{zip: {a.txt: A, d/: '', d/e/é.txt: B, empty: ''}, attributes: {filename: x.zip}}]}
    tar: {properties: {Packaging Format: tar}, inputs: [{tar: {a.txt: A, d/: '', d/e/b.txt: B}, attributes: {filename: x.tar}}]}
    a filter: {properties: {Packaging Format: zip, File Filter: '\.csv'}, inputs: [{zip: {a.csv: A, b.txt: B}}, {zip: {b.txt: B}}]}
    by type: {inputs: [{zip: {a: A}, attributes: {mime.type: application/zip}}, {text: other, attributes: {mime.type: text/plain}}, untyped]}
    no zip: {properties: {Packaging Format: zip}, inputs: [plain, '']}
    no tar: {properties: {Packaging Format: tar}, inputs: [plain, '']}
    a zip that is cut short: {properties: {Packaging Format: zip}, inputs: [{zip: {a: A, b: B}, cut: 30}]}
    a name that leads out:
      {differs: 'leads out of a folder',
       properties: {Packaging Format: zip}, inputs: [{zip: {../../a: A}}]}
    an absolute name:
      {differs: 'leads out of a folder',
       properties: {Packaging Format: tar}, inputs: [{tar: {/etc/a: A}}]}
    packages: {properties: {Packaging Format: flowfile-stream-v3}, inputs: [{text: A, package: {filename: a, k: é}, times: 2}]}
    packages of version 2: {properties: {Packaging Format: flowfile-stream-v2}, inputs: [{text: A, package: {k: é}, version: 2, times: 2}]}
    a package that is cut short: {properties: {Packaging Format: flowfile-stream-v3}, inputs: [{text: ABC, package: {k: v}, cut: 2}]}
