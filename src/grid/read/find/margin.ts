import type { Alphabet } from '../alphabet.js';
import { isLineBreak, lineEnd, nextLine, SPACE, skipSpaces } from '../characters.js';
import { Source } from '../source.js';
import { fenceAt, skipTrivia } from '../trivia.js';

/** The text without its margin, if every line is commented out, quoted or an item of a list. Places stay the same. */
export function uncomment(source: Source, { numeric }: Alphabet): Source {
  const { bytes } = source;
  const isAllComment = skipTrivia(source, 0) === bytes.length;
  // Among letters, `# todo` is a comment and `> . v` a row.
  const comments = numeric ? /^(\/\/+|\/?\*+\/?|#+)?/ : /^(\/\/+|\/?\*+\/?)/;
  const others = numeric ? /^(--?|%+|;+|[*!']|>+)(?= *$| (?! *[-+](?!\d)))/m : /^(--|%+|\*)(?!\S)/;
  let bare: Uint8Array | undefined;
  let [lines, hasTiles] = [0, false];
  for (let line = 0; line < bytes.length; line = nextLine(bytes, line)) {
    const at = skipSpaces(bytes, line);
    if (at === bytes.length || isLineBreak(bytes[at]) || fenceAt(source, at) !== undefined) continue;
    const text = source.restOfLine(at, 200);
    const [mark] = (isAllComment ? comments : others).exec(text) ?? [];
    if (mark === undefined) return source;
    // Without a comment, one `- 1 0` is more likely a row with a fault.
    hasTiles ||= (numeric ? /[\d[]/ : /[^a-z\s/*%-]/i).test(text) && (isAllComment || lines > 0);
    lines++;
    bare ??= bytes.slice();
    bare.fill(SPACE, at, at + mark.length);
    if (text.endsWith('*/')) bare.fill(SPACE, lineEnd(bytes, at) - 2, lineEnd(bytes, at));
  }
  if (!bare || !hasTiles) return source;
  source.note(0, 'skipped the mark that starts every line');
  return new Source(bare, source.options);
}
