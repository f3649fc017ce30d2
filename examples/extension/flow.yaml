processors:
  read: {type: SpoolFiles, directory: incoming, when-done: delete}
  sort: {type: SortByLength, from: read, limit: 5 B}
  short: {type: RollFiles, from: sort.short, directory: out/short}
  long: {type: RollFiles, from: sort.long, directory: out/long}
