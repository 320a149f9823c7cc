import { describeValue } from '../../grid/arguments.js';
import { MAX_OPERANDS, tooLarge } from './netlist.js';
import { isBlank, isLineBreak, type Source } from './source.js';

/** What ended a clause: its 0, as the format asks, or failing that the end of its line or of the file. */
export type Closer = 'zero' | 'line' | 'file';

export interface Body {
  readonly source: Source;
  /** Where the clauses start. */
  readonly start: number;
  readonly variables: number;
}

/** `numbers` is reused for the next clause. `offset` is that of the 0, or of the place where it is missing. */
export type ClauseVisitor = (numbers: readonly number[], closer: Closer, offset: number) => void;

const DOS_END_OF_FILE = '\x1a';
const ZERO = '0'.charCodeAt(0);

const isSpace = (character: string): boolean =>
  isBlank(character) || isLineBreak(character) || character === DOS_END_OF_FILE;

/** Visits each clause. With `byLines`, the end of a line closes a clause too, unless a 0 follows. */
export function forEachClause(body: Body, byLines: boolean, visit: ClauseVisitor): void {
  const { source } = body;
  const numbers: number[] = [];
  const close = (closer: Closer, offset: number): void => {
    visit(numbers, closer, offset);
    numbers.length = 0;
  };
  let end = body.start;
  let start = skipComments(source, end);
  for (; start < source.text.length && source.text[start] !== '%'; start = skipComments(source, end)) {
    const previousEnd = end;
    end = endOfWord(source.text, start);
    const number = readNumber(body, start, end);
    if (number === 0) {
      close('zero', start);
      continue;
    }
    if (byLines && numbers.length > 0 && /[\r\n]/.test(source.text.slice(previousEnd, start))) {
      close('line', previousEnd);
    }
    if (numbers.push(number) > MAX_OPERANDS) throw tooLarge(source.place);
  }
  if (numbers.length > 0) close('file', end);
  requireNoClauses(source, start + 1);
}

/** The offset of the next word that is not in a comment. */
export function skipComments(source: Source, from: number): number {
  const { text } = source;
  let offset = from;
  while (offset < text.length) {
    const character = text[offset];
    if (isSpace(character)) offset++;
    else if (character === 'c' || character === 'C' || source.isRemarkAt(offset)) offset = source.endOfLine(offset);
    else break;
  }
  return offset;
}

function endOfWord(text: string, start: number): number {
  let end = start;
  while (end < text.length && !isSpace(text[end])) end++;
  return end;
}

function readNumber({ source, variables }: Body, start: number, end: number): number {
  const { text } = source;
  const negative = text[start] === '-';
  const firstDigit = negative || text[start] === '+' ? start + 1 : start;
  let variable = 0;
  for (let at = firstDigit; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    variable = digit >= 0 && digit <= 9 ? variable * 10 + digit : Number.NaN;
  }
  if (Number.isNaN(variable) || (variable === 0 && firstDigit > start)) {
    const word = text.slice(start, end);
    const advice =
      word === 'p'
        ? 'a file has one header, before its clauses'
        : 'a clause is whole numbers between spaces, closed by 0, and a comment starts with c';
    throw source.error(start, `unexpected ${describeValue(word)}: ${advice}`);
  }
  if (variable > variables) {
    const word = describeValue(text.slice(firstDigit, end));
    throw source.error(start, `there is no variable ${word}: the header's count of variables is ${variables}`);
  }
  return negative ? -variable : variable;
}

/** SATLIB's files end with `%` and `0`. Anything more would be lost, so it is refused. */
function requireNoClauses(source: Source, from: number): void {
  let offset = skipComments(source, from);
  while (source.text[offset] === '0') offset = skipComments(source, offset + 1);
  if (offset < source.text.length) {
    throw source.error(offset, 'a % ends the clauses, but more follows it: remove the %, or start a comment with c');
  }
}
