export function matches(search: string, ...texts: string[]) {
  const text = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** The items that hold every word of the search, with matches of the name before those of the detail. */
export function rank<T extends { name: string; detail: string }>(items: T[], search: string): T[] {
  const wanted = search.trim().toLowerCase();
  if (wanted === '') return items;
  const distance = ({ name }: T) =>
    name.toLowerCase() === wanted ? 0 : name.toLowerCase().startsWith(wanted) ? 1 : matches(wanted, name) ? 2 : 3;
  return items.filter((item) => matches(wanted, item.name, item.detail)).sort((a, b) => distance(a) - distance(b));
}
