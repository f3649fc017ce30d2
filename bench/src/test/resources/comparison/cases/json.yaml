# Each entry is a processor, the properties that its cases share, and the cases. Case and Input say what a case may hold.
- type: EvaluateJsonPath
  properties: {Destination: flowfile-attribute}
  cases:
    scalars:
      properties: {s: $.s, i: $.i, f: $.f, b: $.b, z: $.z, gone: $.x.y, deep: '$.o.l[1]'}
      inputs: ['{"s": "é \"q\"", "i": -7, "f": 1.50, "b": true, "z": null, "o": {"l": [1, 2]}}']
    numbers:
      properties: {big: $.big, exp: $.exp, small: $.small}
      inputs: ['{"big": 123456789012345678901234567890, "exp": 1e3, "small": 0.00000001}']
    a long fraction:
      {differs: 'more digits than a double',
       properties: {v: $.v}, inputs: ['{"v": 0.12345678901234567890123}']}
    null as a word: {properties: {Null Value Representation: "the string 'null'", z: $.z}, inputs: ['{"z": null}']}
    an object as a scalar: {properties: {o: $.o}, inputs: ['{"o": {"a": 1}}']}
    objects and lists as JSON:
      properties: {Return Type: json, o: $.o, all: '$.l[*].a', none: '$.l[?(@.a > 9)]', size: $.l.length()}
      inputs: ['{"o": {"b": "x/y", "a": [1, null]}, "l": [{"a": 1}, {"a": 2}]}']
    content:
      properties: {Destination: flowfile-content, v: $.v}
      inputs: ['{"v": {"a": [1, 2]}}', '{"v": "plain"}', '{"v": null}', '{"w": 1}']
    not JSON: {properties: {a: $.a}, inputs: ['', '{"a": ', '<a/>']}
    a bare word: {properties: {a: $.a}, inputs: [hello]}
    loose JSON: {properties: {a: $.a}, inputs: ["{'a': 1}", '{a: 1}', '{"a": 1,}']}
    a byte order mark:
      {differs: 'byte order mark',
       properties: {a: $.a}, inputs: ["\uFEFF{\"a\": 1}"]}
    a name twice: {properties: {a: $.a}, inputs: ['{"a": 1, "a": 2}']}
    two documents: {properties: {a: $.a}, inputs: ["{\"a\": 1}\n{\"a\": 2}"]}
    two documents as content:
      {differs: 'A second document',
       properties: {Destination: flowfile-content, a: $.a}, inputs: ["{\"a\": 1}\n{\"a\": 2}"]}
- type: SplitJson
  properties: {JsonPath Expression: $}
  cases:
    mixed elements: {inputs: ['[{"a": {"b": 1.0}}, "text", 3, null, [1, "é"], true]']}
    an empty list: {inputs: ['[]']}
    no list: {inputs: ['{"a": 1}', '', '[1, 2']}
    a nested list: {properties: {JsonPath Expression: '$.r.items[*]'}, inputs: ['{"r": {"items": [1, 2]}, "x": 0}']}
    the values of an object: {properties: {JsonPath Expression: $.*}, inputs: ['{"a": {"n": 1}, "b": 2}', '[5, 6]']}
    a filter: {properties: {JsonPath Expression: '$[?(@.n > 1)]'}, inputs: ['[{"n": 1}, {"n": 2}]', '[{"n": 0}]']}
    a missing path: {properties: {JsonPath Expression: $.gone}, inputs: ['{"a": []}']}
    null as a word: {properties: {Null Value Representation: "the string 'null'"}, inputs: ['[null]']}
    two documents:
      {differs: 'A second document',
       inputs: ["[1]\n[2]"]}
- type: AttributesToJSON
  properties: {Destination: flowfile-content}
  cases:
    listed:
      properties: {Attributes List: 'b, a,gone'}
      inputs: [{attributes: {a: "line\n\"é\"", b: '{"x": 1}'}}]
      view: json
    the order of names:
      {differs: 'The order of names',
       properties: {Attributes List: 'b,a'}, inputs: [{attributes: {a: 1, b: 2}}]}
    missing as null: {properties: {Attributes List: gone, Null Value: true}, inputs: [x]}
    all: {inputs: [{attributes: {a: 1}}], view: json}
    without core: {properties: {Include Core Attributes: false}, inputs: [{attributes: {a: 1, mime.type: a/b}}], view: json}
    a core one listed: {properties: {Include Core Attributes: false, Attributes List: filename}, inputs: [x]}
    by pattern:
      properties: {attributes-to-json-regex: 'x\..*', Attributes List: a}
      inputs: [{attributes: {x.1: 1, x.2: 2, ax.3: 3, a: 4}}]
      view: json
    to an attribute: {properties: {Destination: flowfile-attribute, Attributes List: a}, inputs: [{text: kept, attributes: {a: 1}}]}
- type: JoltTransformJSON
  cases:
    a chain:
      properties:
        jolt-spec: '[{"operation": "shift", "spec": {"l": {"*": {"n": "all[]"}}}}, {"operation": "default", "spec": {"k": 1.5}}]'
      inputs: ['{"l": [{"n": 1}, {"n": "é"}]}', '{"other": 1}']
    nothing is left: {properties: {jolt-transform: jolt-transform-shift, jolt-spec: '{"a": "b"}'}, inputs: ['{"c": 1}', '[]']}
    not JSON: {properties: {jolt-transform: jolt-transform-shift, jolt-spec: '{"a": "b"}'}, inputs: ['', '{"a"', word]}
    remove: {properties: {jolt-transform: jolt-transform-remove, jolt-spec: '{"a": ""}'}, inputs: ['{"a": 1, "b": null}']}
    cardinality: {properties: {jolt-transform: jolt-transform-card, jolt-spec: '{"a": "MANY"}'}, inputs: ['{"a": 1}']}
    sort: {properties: {jolt-transform: jolt-transform-sort, pretty_print: true}, inputs: ['{"b": [1, 2], "a": {"z": 1}}']}
    overwrite:
      properties: {jolt-transform: jolt-transform-modify-overwrite, jolt-spec: '{"a": "=toUpper", "s": "=intSum(@(1,l))"}'}
      inputs: ['{"a": "x", "l": [1, 2]}']
    an attribute and a comment:
      properties: {jolt-transform: jolt-transform-default, jolt-spec: '{/* where from */ "from": "${filename}"}'}
      inputs: ['{}']
    two documents:
      {differs: 'A second document',
       properties: {jolt-transform: jolt-transform-sort}, inputs: ["{\"a\": 1}\n{\"a\": 2}"]}
