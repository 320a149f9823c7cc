import * as logic from 'gridwright/logic';

export const countOf = async (source) => Number((await logic.count(logic.compile(source, { fill: true }))).count);

/** Each solution as its numbers, and its other labels as 0 and 1. */
export async function valuesOf(source) {
  const found = [];
  for await (const { labels = {}, values } of logic.list(logic.compile(source, { fill: true }), { limit: 10_000 })) {
    const truths = Object.entries(labels).filter(([name]) => !name.includes('.'));
    found.push({ ...Object.fromEntries(truths.map(([name, blue]) => [name, Number(blue)])), ...values });
  }
  return found;
}

export const rangeOf = (min, max) => Array.from({ length: max - min + 1 }, (_, at) => min + at);

/** Every way to pick one of its values for each name. */
export const product = (choices) =>
  Object.entries(choices).reduce(
    (picks, [name, values]) => picks.flatMap((pick) => values.map((value) => ({ ...pick, [name]: value }))),
    [{}],
  );

export const sorted = (models) => models.map((model) => JSON.stringify(Object.entries(model).sort())).sort();

export function notesOf(source) {
  const notes = [];
  logic.compile(source, { onNote: (note) => notes.push(note) });
  return notes;
}
