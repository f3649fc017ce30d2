- type: UpdateAttribute
  cases:
    set: {properties: {a: '${b:toUpper()}', b: '${a}', c: '${gone}'}, inputs: [{attributes: {a: 1, b: é}}]}
    delete: {properties: {Delete Attributes Expression: 'a.*', ab: new}, inputs: [{attributes: {a: 1, ba: 2}}]}
    rules:
      properties: {size: small}
      advanced: >-
        <criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy>
        <rules><id>1</id><name>big</name><conditions><id>2</id><expression>${n:gt(5)}</expression></conditions>
        <actions><id>3</id><attribute>size</attribute><value>big ${n}</value></actions></rules>
        <rules><id>4</id><name>huge</name><conditions><id>5</id><expression>${n:gt(50)}</expression></conditions>
        <actions><id>6</id><attribute>size</attribute><value>huge</value></actions></rules></criteria>
      inputs: [{attributes: {n: 1}}, {attributes: {n: 9}}, {attributes: {n: 99}}, none]
    rules that clone:
      advanced: >-
        <criteria><flowFilePolicy>USE_CLONE</flowFilePolicy>
        <rules><id>1</id><name>big</name><conditions><id>2</id><expression>${n:gt(5)}</expression></conditions>
        <actions><id>3</id><attribute>big</attribute><value>yes</value></actions></rules>
        <rules><id>4</id><name>huge</name><conditions><id>5</id><expression>${n:gt(50)}</expression></conditions>
        <actions><id>6</id><attribute>huge</attribute><value>yes</value></actions></rules></criteria>
      inputs: [{attributes: {n: 1}}, {attributes: {n: 9}}, {attributes: {n: 99}}]
- type: RouteOnAttribute
  properties: {a: '${v:contains("a")}', b: '${v:contains("b")}'}
  cases:
    by name: {inputs: [{attributes: {v: a}}, {attributes: {v: ab}}, {attributes: {v: c}}, none]}
    all: {properties: {Routing Strategy: "Route to 'match' if all match"}, inputs: [{attributes: {v: a}}, {attributes: {v: ab}}]}
    any: {properties: {Routing Strategy: "Route to 'match' if any matches"}, inputs: [{attributes: {v: b}}, none]}
- type: LogAttribute
  cases:
    passes it on: {properties: {Log Level: debug, Log Payload: true}, inputs: [é, '']}
- type: LogMessage
  cases:
    passes it on: {properties: {log-level: debug, log-message: '${gone}'}, inputs: [x]}
- type: GenerateFlowFile
  cases:
    text: {properties: {generate-ff-custom-text: 'é ${literal(1):plus(1)}', Batch Size: 2, mime-type: text/plain, a: b}}
    nothing: {}
    another encoding: {properties: {generate-ff-custom-text: é, character-set: ISO-8859-1}}
- type: HashContent
  cases:
    MD5: {inputs: [é, '']}
- type: CryptographicHashContent
  cases:
    SHA-256: {inputs: [é, '']}
    empty fails: {properties: {hash_algorithm: SHA-1, fail_when_empty: true}, inputs: [a, '']}
