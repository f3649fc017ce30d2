- type: ExecuteStreamCommand
  without: [execution.command.args]
  cases:
    a filter: {properties: {Command Path: tr, Command Arguments: 'a-z;A-Z'}, inputs: ["abc\n", '']}
    binary: {properties: {Command Path: cat}, inputs: [{text: é, charset: UTF-16}]}
    quotes and blanks: {properties: {Command Path: printf, Command Arguments: '[%s];"a;b";;$HOME *'}, inputs: [x]}
    an attribute:
      properties: {Command Path: printf, Command Arguments: '[%s];${v}'}
      inputs: [{attributes: {v: '$(id) `id` | x'}}]
    an attribute with the delimiter:
      {differs: 'holds the delimiter',
       properties: {Command Path: printf, Command Arguments: '[%s];${v}'}, inputs: [{attributes: {v: 'a;"b"'}}]}
    numbered arguments:
      properties:
        {Command Path: printf, argumentsStrategy: Dynamic Property Arguments, command.argument.1: '[%s]', command.argument.10: z, command.argument.2: 'a;b'}
      inputs: [x]
    a status: {properties: {Command Path: sh, Command Arguments: '-c|echo out; echo bad >&2; exit 3', Argument Delimiter: '|'}, inputs: [x]}
    to an attribute:
      properties: {Command Path: cat, Output Destination Attribute: got, Max Attribute Length: 4}
      inputs: [abcdefg]
    a status with an attribute: {properties: {Command Path: 'false', Output Destination Attribute: got}, inputs: [x]}
    without input: {properties: {Command Path: cat, Ignore STDIN: true}, inputs: [x]}
    the environment: {properties: {Command Path: printenv, Command Arguments: TEAM, TEAM: a b}, inputs: [x]}
    a folder: {properties: {Command Path: pwd, Working Directory: /}, inputs: [x]}
    a program from an attribute is missing: {properties: {Command Path: '${v}'}, inputs: [{attributes: {v: /no/such/program}}]}
- type: ExecuteProcess
  without: [command.arguments]
  cases:
    output: {properties: {Command: printf, Command Arguments: '[%s] a "b c"'}}
    no output: {properties: {Command: 'true'}}
    a status: {properties: {Command: sh, Command Arguments: '-c "echo out; echo bad >&2; exit 3"'}}
    errors in the output: {properties: {Command: sh, Command Arguments: '-c "echo bad >&2"', Redirect Error Stream: true}}
    the environment: {properties: {Command: printenv, Command Arguments: TEAM, TEAM: a b, Working Directory: /}}
    a batch: {properties: {Command: printf, Command Arguments: 'a\nb\n', Batch Duration: 3 sec}}
    line ends in a batch:
      {differs: 'Line endings in a batch',
       properties: {Command: printf, Command Arguments: 'a\r\nb', Batch Duration: 3 sec}}
