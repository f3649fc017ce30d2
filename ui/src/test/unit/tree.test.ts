import { expect, test } from 'vitest';
import { freeName, lineOf } from '../../main/flow/document';
import { refer } from '../../main/flow/paths';
import { apply, changesBetween, read, type Tree } from '../../main/flow/tree';

const before: Tree = { type: 'ConvertRecord', reader: { schema: 'id long', trim: 'false' }, drop: ['a'] };

test('a form sends only the fields that it changed', () => {
  const after: Tree = { type: 'ConvertRecord', reader: { schema: 'id string' }, drop: ['a', 'b'] };
  const changes = changesBetween(before, after);
  expect(changes).toEqual([
    { at: ['reader', 'schema'], value: 'id string' },
    { at: ['reader', 'trim'], value: undefined },
    { at: ['drop'], value: ['a', 'b'] },
  ]);
  expect(changes.reduce(apply, before)).toEqual(after);
});

test('names that every object has are ordinary keys', () => {
  expect(read(before, ['constructor'])).toBeUndefined();
  expect(JSON.stringify(apply({}, { at: ['__proto__', 'a'], value: 'b' }))).toBe('{"__proto__":{"a":"b"}}');
});

test('a path is written as its taker sees it', () => {
  expect(['a/b/p', 'a/p', 'ab/p'].map((path) => refer(path, 'a/b'))).toEqual(['p', '../p', '../../ab/p']);
});

test('a new component gets a name that is free', () => {
  expect(freeName('CSVReader', [])).toBe('csv-reader');
  expect(freeName('PutHDFS', ['put-hdfs'])).toBe('put-hdfs-2');
});

test('the YAML opens at the group', () => {
  const text = '# b:\ntemplates:\n  b: {}\ngroups:\n\n  a:\n    groups:\n      b: {}\n  b:\n    processors: {}\n';
  expect([[], ['groups', 'b'], ['groups', 'a', 'groups', 'b'], ['groups', 'c']].map((at) => lineOf(text, at))).toEqual([
    1, 9, 8, 4,
  ]);
});
