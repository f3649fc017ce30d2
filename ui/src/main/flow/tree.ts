/** A flow's definition, or a part of it. Every single value is text, as the setting decides its type. */
export type Tree = string | Tree[] | Fields;

export interface Fields {
  [key: string]: Tree;
}

/** A field's new value, or with none its removal. */
export interface Change {
  at: string[];
  value?: Tree;
}

export function isFields(tree: unknown): tree is Fields {
  return typeof tree === 'object' && tree !== null && !Array.isArray(tree);
}

export const fieldsOf = (tree: unknown): Fields => (isFields(tree) ? tree : {});

/** A list may be written as its one item. */
export const itemsOf = (tree: Tree | undefined) => (tree === undefined ? [] : Array.isArray(tree) ? tree : [tree]);

export const startsWith = (at: readonly string[], start: readonly string[]) =>
  start.every((key, index) => key === at[index]);

export function read(tree: unknown, [key, ...rest]: readonly string[]): Tree | undefined {
  if (key === undefined) return (tree ?? undefined) as Tree | undefined;
  return typeof tree === 'object' && tree !== null && Object.hasOwn(tree, key)
    ? read((tree as Fields)[key], rest)
    : undefined;
}

export function withField(tree: Tree | undefined, key: string, value: Tree | undefined): Fields {
  const fields = fieldsOf(tree);
  return value === undefined
    ? Object.fromEntries(Object.entries(fields).filter(([name]) => name !== key))
    : { ...fields, [key]: value };
}

export function apply(tree: Tree | undefined, { at: [key, ...rest], value }: Change): Tree | undefined {
  return key === undefined ? value : withField(tree, key, apply(read(tree, [key]), { at: rest, value }));
}

/** The smallest changes that turn one tree into the other, so that people who change different fields never collide. */
export function changesBetween(before: Tree | undefined, after: Tree | undefined, at: string[] = []): Change[] {
  if (isFields(before) && isFields(after)) {
    const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
    return [...keys].flatMap((key) => changesBetween(read(before, [key]), read(after, [key]), [...at, key]));
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ at, value: after }];
}

/** On one line, much as YAML's flow style has it. */
export function spell(tree: unknown): string {
  if (Array.isArray(tree)) return `[${tree.map(spell).join(', ')}]`;
  if (!isFields(tree)) return typeof tree === 'string' ? tree : JSON.stringify(tree ?? null);
  return `{${Object.entries(tree)
    .map(([key, value]) => `${key}: ${spell(value)}`)
    .join(', ')}}`;
}
