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
- type: ReplaceText
  cases:
    groups:
      properties: {Regular Expression: '(\w)=(\d)?', Replacement Value: '$2:$1'}
      inputs: ["a=1 b=\r\né=2\rc=3", '', "\n"]
    the whole line: {properties: {Replacement Value: '[$1]'}, inputs: ["a\nb\r\n\nc"]}
    to the end of a line: {properties: {Regular Expression: '^(\S+) (.*)$', Replacement Value: '$2,$1'}, inputs: ["a b\r\nnone\nc d"]}
    the whole text:
      properties: {Evaluation Mode: Entire text, Regular Expression: 'a\s+b', Replacement Value: x}
      inputs: ["a\nb a b", none]
    an attribute with a dollar:
      differs: 'cannot be worked out'
      properties: {Regular Expression: '(a)', Replacement Value: '${v}'}
      inputs: [{text: ab, attributes: {v: '$1 $'}}]
    an attribute with a backslash:
      differs: 'cannot be worked out'
      properties: {Regular Expression: '(a)', Replacement Value: '${v}'}
      inputs: [{text: ab, attributes: {v: '$1 \ $'}}]
    a function of a group: {properties: {Regular Expression: '(\w+)', Replacement Value: "${'$1':toUpper()}"}, inputs: [ab cd]}
    a group that is not there: {differs: 'cannot be worked out', properties: {Regular Expression: '(a)', Replacement Value: '$2 $10'}, inputs: [a]}
    literal: {properties: {Replacement Strategy: Literal Replace, Regular Expression: 'a.', Replacement Value: '$1'}, inputs: ["a.ab a.\n"]}
    prepend: {properties: {Replacement Strategy: Prepend, Replacement Value: '> '}, inputs: ["a\n\nb", '']}
    append: {properties: {Replacement Strategy: Append, Replacement Value: ';'}, inputs: ["a\r\n\nb", '']}
    always:
      properties: {Replacement Strategy: Always Replace, Evaluation Mode: Entire text, Replacement Value: '${filename}'}
      inputs: ["a\nb", '']
    always by line: {properties: {Replacement Strategy: Always Replace, Replacement Value: x}, inputs: ["a\r\nb"]}
    all but the first line:
      properties: {Line-by-Line Evaluation Mode: Except-First-Line, Regular Expression: a, Replacement Value: x}
      inputs: ["a\na\na", a]
    the last line:
      properties: {Line-by-Line Evaluation Mode: Last-Line, Regular Expression: a, Replacement Value: x}
      inputs: ["a\na\n", a]
    variables:
      properties: {Replacement Strategy: Substitute Variables}
      inputs: [{text: '${v} ${gone} $${v}', attributes: {v: é}}]
    over the buffer:
      properties: {Evaluation Mode: Entire text, Maximum Buffer Size: 3 B, Regular Expression: a, Replacement Value: x}
      inputs: [abc, abcd]
    another encoding:
      properties: {Character Set: ISO-8859-1, Regular Expression: é, Replacement Value: è}
      inputs: [{text: café, charset: ISO-8859-1}]
    bytes that are no UTF-8: {differs: 'not valid in the', properties: {Regular Expression: c, Replacement Value: k}, inputs: [{text: café!, charset: ISO-8859-1}]}
- type: SplitText
  properties: {Line Split Count: 2}
  cases:
    a rest: {inputs: ["a\nb\r\nc", '', "a\rb\rc\r"]}
    empty lines: {inputs: ["a\n\n\n\nb\n\n", "\n\n"]}
    line ends kept: {properties: {Remove Trailing Newlines: false}, inputs: ["a\n\n\n\nb\n"]}
    a header: {properties: {Header Line Count: 1}, inputs: ["h\na\nb\nc\n"]}
    only a header: {differs: 'only a header', properties: {Header Line Count: 1}, inputs: ["h\n"]}
    too short for its header: {properties: {Header Line Count: 3}, inputs: ["h\n"]}
    a marked header: {properties: {Header Line Marker Characters: '#'}, inputs: ["#1\n#2\na\n#b\nc"]}
    a size: {differs: 'longer than the', properties: {Line Split Count: 0, Maximum Fragment Size: 5 B}, inputs: ["a\nb\nc\nlonger\nd"]}
