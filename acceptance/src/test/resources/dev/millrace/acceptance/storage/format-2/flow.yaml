# data/ was written in format 2 with this flow, in two runs with --until-idle: one with a.log and 3 numbers, and one with
# b.log and 5 numbers. The locks, the logs and RocksDB's library were then deleted. Never write it again.
parameters:
  incoming: incoming
  out: out
  numbers: 3
  parked: true
processors:
  read: {type: SpoolFiles, directory: "#{incoming}", when-done: delete, max-line-size: 100 B}
  count: {type: GenerateSequence, total: "#{numbers}"}
  errors: {type: MatchLines, from: read, pattern: ERROR, drop: [unmatched]}
  store: {type: RollFiles, from: [errors.matched, count], directory: "#{out}", disabled: "#{parked}"}
