- type: ListFile
  properties: {Input Directory: FOLDER}
  varying: [file.owner, file.group, file.creationTime, file.lastAccessTime]
  cases:
    a tree: {files: {a b.log: a, d/e/f.log: '', .hidden: h}}
    a filter: {properties: {File Filter: '.*\.log', Recurse Subdirectories: false, Minimum File Size: 1 B}, files: {a.log: a, a.log.1: b, c.log: '', d/e.log: e}}
    without attributes: {properties: {Include File Attributes: false}, files: {a: a}}
    a hidden folder: {differs: 'A file in a hidden folder', files: {.d/a: a}}
- type: GetFile
  without: [file.size]
  properties: {Input Directory: FOLDER}
  varying: [file.owner, file.group, file.creationTime, file.lastAccessTime]
  cases:
    a tree: {files: {a b.log: é, d/e/f.log: '', .hidden: h}}
    kept: {properties: {Keep Source File: true, File Filter: 'a.*'}, files: {a: a, b: b}}
- type: FetchFile
  properties: {File to Fetch: 'FOLDER/${filename}'}
  cases:
    there or not: {files: {in: é}, inputs: [old, {attributes: {filename: gone}}]}
    deleted: {properties: {Completion Strategy: Delete File}, files: {in: a}, inputs: [old]}
    moved:
      properties: {Completion Strategy: Move File, Move Destination Directory: FOLDER/done, Move Conflict Strategy: Replace File}
      files: {in: a, done/in: b}
      inputs: [old]
    in the way:
      properties: {Completion Strategy: Move File, Move Destination Directory: FOLDER/done, Move Conflict Strategy: Fail}
      files: {in: a, done/in: b}
      inputs: [old]
- type: PutFile
  properties: {Directory: FOLDER}
  cases:
    a new folder: {properties: {Directory: 'FOLDER/${d}'}, files: {}, inputs: [{text: é, attributes: {d: x/y}}, '']}
    a missing folder: {properties: {Directory: FOLDER/x, Create Missing Directories: false}, files: {}, inputs: [a]}
    in the way: {files: {in: old}, inputs: [new]}
    replaced: {properties: {Conflict Resolution Strategy: replace}, files: {in: old}, inputs: [new]}
    ignored: {properties: {Conflict Resolution Strategy: ignore}, files: {in: old}, inputs: [new]}
    full: {properties: {Maximum File Count: 1}, files: {a: a}, inputs: [new]}
- type: TailFile
  properties: {File to Tail: FOLDER/app.log}
  cases:
    whole lines: {differs: 'TailFile''s', files: {app.log: "a\r\né\nunfinished"}}
    from now on: {properties: {Initial Start Position: Current Time}, files: {app.log: "a\n"}}
