/** A state as it stands in a link or a save. What a version once wrote must always be read. */
export type Fields = Readonly<Record<string, unknown>>;

// Readers for what comes out of a link or a save, which may be anything.

export function badField(name: string): Error {
  return new Error(`its field "${name}" is not valid`);
}

export function asFields(value: unknown, name: string): Fields {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw badField(name);
  return value as Fields;
}

export function textField(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value !== 'string') throw badField(name);
  return value;
}

export function optionalTextField(fields: Fields, name: string): string | undefined {
  return fields[name] === undefined ? undefined : textField(fields, name);
}

export function flagField(fields: Fields, name: string, fallback: boolean): boolean {
  const value = fields[name] ?? fallback;
  if (typeof value !== 'boolean') throw badField(name);
  return value;
}

export function listField<Item>(fields: Fields, name: string, isItem: (item: unknown) => item is Item): Item[] {
  const value = fields[name] ?? [];
  if (!Array.isArray(value) || !value.every(isItem)) throw badField(name);
  return value;
}
