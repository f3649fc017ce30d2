- type: ExtractText
  cases:
    groups: {properties: {p: '(\w+)=(\d+)?', q: 'nothing(.)'}, inputs: ['a=1 b=2', 'a=', '', 'é']}
    no group: {properties: {p: '\d+'}, inputs: ['a 12', none]}
    without group zero: {properties: {Include Capture Group 0: false, p: '(\d)(\d)'}, inputs: ['12']}
    an empty group: {properties: {p: 'a(x*)b'}, inputs: [ab]}
    repeated: {properties: {extract-text-enable-repeating-capture-group: true, p: '(\w)=(\d)'}, inputs: ['a=1 b=2 c=3']}
    named: {properties: {extract-text-enable-named-groups: true, p: '(?<key>\w)=(?<value>\d)'}, inputs: ['a=1 b=2']}
    named and repeated:
      properties: {extract-text-enable-named-groups: true, extract-text-enable-repeating-capture-group: true, p: '(?<key>\w)='}
      inputs: ['a=1 b=2']
    flags:
      properties: {Enable DOTALL Mode: true, Enable Multiline Mode: true, Enable Case-insensitive Matching: true, p: '^B(.*)'}
      inputs: ["a\nb1\r\n2"]
    limits: {properties: {Maximum Buffer Size: 6 B, Maximum Capture Group Length: 3, p: '(\d+)', q: '(\d)$'}, inputs: ['123456789']}
    another encoding: {properties: {Character Set: ISO-8859-1, p: '(caf.)'}, inputs: [{text: café, charset: ISO-8859-1}]}
    bytes that are no UTF-8: {properties: {p: '(caf.)'}, inputs: [{text: café!, charset: ISO-8859-1}]}
    a byte order mark:
      {differs: 'byte order mark',
       properties: {p: '^(id)'}, inputs: ["\uFEFFid,name"]}
- type: RouteText
  properties: {Matching Strategy: Contains}
  cases:
    each rule: {properties: {a: A, b: B}, inputs: ["A1\nAB2\r\nC3\rB4", '', "\n\n"]}
    all rules:
      properties: {Routing Strategy: "Route to 'matched' if line matches all conditions", a: A, b: B}
      inputs: ["A\nAB\n"]
    any rule:
      properties: {Routing Strategy: "Route to 'matched' if lines matches any condition", a: A, b: B}
      inputs: ["A\nAB\nC\n"]
    starts with in any case: {properties: {Matching Strategy: Starts With, Ignore Case: true, r: é}, inputs: ["  É1\nxé\n"]}
    ends with untrimmed:
      properties: {Matching Strategy: Ends With, Ignore Leading/Trailing Whitespace: false, r: x}
      inputs: ["ax\r\nbx \ncx"]
    equals an attribute: {properties: {Matching Strategy: Equals, r: '${want}'}, inputs: [{text: "a\n b \n", attributes: {want: b}}]}
    a whole pattern: {properties: {Matching Strategy: Matches Regular Expression, r: '\d+'}, inputs: ["12\n12a\n"]}
    a pattern inside: {properties: {Matching Strategy: Contains Regular Expression, r: '\d$'}, inputs: ["a1\n1a\n"]}
    an expression:
      properties: {Matching Strategy: Satisfies Expression, late: '${lineNo:gt(1)}', short: '${line:length():lt(3)}'}
      inputs: ["a\nbb\nc"]
    groups: {properties: {Grouping Regular Expression: '(\w),(\w)?.*', r: ','}, inputs: ["a,x1\nb,y\na,x2\n--,\nnone\n"]}
    a group that is absent: {properties: {Grouping Regular Expression: '(\w),(\w)?', r: ','}, inputs: ["a,\n"]}
    another encoding: {properties: {Character Set: ISO-8859-1, r: é}, inputs: [{text: "é\ne\n", charset: ISO-8859-1}]}
    a byte order mark:
      {differs: 'byte order mark',
       properties: {Matching Strategy: Starts With, r: id}, inputs: ["\uFEFFid\nid\n"]}
- type: RouteOnContent
  properties: {Match Requirement: content must contain match}
  cases:
    one rule: {properties: {digits: '\d+'}, inputs: [a1, a, '']}
    two rules: {properties: {a: A, b: B}, inputs: [AB]}
    the whole: {properties: {Match Requirement: content must match exactly, r: 'a.*'}, inputs: [abc, "abc\n", xa]}
    an attribute is plain text: {properties: {r: '^${want}'}, inputs: [{text: a.c, attributes: {want: a.c}}, {text: abc, attributes: {want: a.c}}]}
    beyond the buffer: {properties: {Content Buffer Size: 3 B, r: d}, inputs: [abcd, abd]}
