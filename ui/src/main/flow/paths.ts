/** Paths of processors and groups, such as `billing/collect`. The whole flow's is empty. */

export const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

export const join = (group: string, name: string) => (group === '' ? name : `${group}/${name}`);

export const isWithin = (path: string, group: string) => group === '' || path === group || path.startsWith(`${group}/`);

/** The groups from the top down to this one, without the whole flow. */
export function trail(group: string) {
  return group === '' ? [] : group.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'));
}

/** How a processor of the group writes this path in its `from`. */
export function refer(path: string, group: string): string {
  if (group === '') return path;
  return path.startsWith(`${group}/`) ? path.slice(group.length + 1) : `../${refer(path, parentOf(group))}`;
}
