// Text is read as UTF-8 bytes, since a file may be longer than the longest string.

export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const HASH = 0x23;
export const PARENTHESIS = 0x28;
export const COMMA = 0x2c;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const ZERO = 0x30;
export const SEMICOLON = 0x3b;
export const BACKSLASH = 0x5c;
export const BACKTICK = 0x60;
export const PIPE = 0x7c;
/** Stands for a byte that is no part of a UTF-8 character, and for the end of the text. */
export const INVALID = -1;

export const isDigit = (code: number): boolean => code >= ZERO && code <= ZERO + 9;
export const isLineBreak = (code: number): boolean => code === LF || code === CR;
export const isSeparator = (code: number): boolean => code === COMMA || code === SEMICOLON;
export const isOpener = (code: number): boolean => code === 0x5b || code === 0x7b || code === PARENTHESIS;
export const isCloser = (code: number): boolean => code === 0x5d || code === 0x7d || code === 0x29;
export const closerOf = (opener: number): number => (opener === PARENTHESIS ? 0x29 : opener + 2);
export const byteLength = (code: number): number => (code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4);
export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export function codeAt(bytes: Uint8Array, at: number): number {
  if (at >= bytes.length) return INVALID;
  return bytes[at] < 0x80 ? bytes[at] : decodeSequence(bytes, at, bytes[at]);
}

function decodeSequence(bytes: Uint8Array, at: number, lead: number): number {
  if (lead < 0xc2 || lead > 0xf4) return INVALID;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let code = lead & (0x7f >> length);
  for (let next = at + 1; next < at + length; next++) {
    if ((bytes[next] & 0xc0) !== 0x80) return INVALID;
    code = (code << 6) | (bytes[next] & 0x3f);
  }
  return byteLength(code) === length && code <= 0x10ffff ? code : INVALID;
}

/** Marks without width, which come along when text is copied from a web page or a chat. */
export function isInvisible(code: number): boolean {
  return (code >= 0x200b && code <= 0x200f) || code === 0x2060 || code === 0xfe0e || code === 0xfe0f || code === 0xfeff;
}

/** White space within a line. */
export function isSpace(code: number): boolean {
  if (code < 0x80) return code === SPACE || code === TAB || code === 0x0c;
  return code === 0xa0 || (code >= 0x2000 && code <= 0x200a) || code === 0x202f || code === 0x3000 || isInvisible(code);
}

/** Straight and curly quotes and the backtick. Word processors pair them at whim, so any closes any other. */
export function isQuote(code: number): boolean {
  return code === 0x22 || code === 0x27 || code === BACKTICK || (code >= 0x2018 && code <= 0x201f);
}

/** Moves past the quote at `at`, if there is one. */
export function skipQuote(bytes: Uint8Array, at: number): number {
  return isQuote(codeAt(bytes, at)) ? at + byteLength(codeAt(bytes, at)) : at;
}

export function startsWith(bytes: Uint8Array, at: number, ascii: string): boolean {
  for (let index = 0; index < ascii.length; index++) if (bytes[at + index] !== ascii.charCodeAt(index)) return false;
  return true;
}

/** The character of Markdown's `\|`, of `\n`, or of a `\u2191`, as JSON writers spell arrows, `<` and `&`. */
export function escapeAt(bytes: Uint8Array, at: number): { code: number; end: number } | undefined {
  const start = String.fromCharCode(...bytes.subarray(at, at + 6));
  const [text, digits] = /^\\(?:\||n|r\\n|u([\da-fA-F]{4}))/.exec(start) ?? [];
  if (!text) return undefined;
  return { code: digits ? Number.parseInt(digits, 16) : text === '\\|' ? PIPE : LF, end: at + text.length };
}

export function skipSpaces(bytes: Uint8Array, from: number): number {
  let at = from;
  for (let code = codeAt(bytes, at); isSpace(code); code = codeAt(bytes, at)) at += byteLength(code);
  return at;
}

/** Skips the rest of a whole number that was printed as a float: `.`, `.0`, `E+00` or `.000e+00`. */
export function skipZeroFraction(bytes: Uint8Array, from: number): number {
  let at = from;
  if (bytes[at] === DOT) for (at++; bytes[at] === ZERO; ) at++;
  if ((bytes[at] | 0x20) === 0x65 && startsWith(bytes, at + 1, '+0')) for (at += 3; bytes[at] === ZERO; ) at++;
  return isDigit(bytes[at]) ? from : at;
}

export function lineEnd(bytes: Uint8Array, from: number, limit = bytes.length): number {
  let at = from;
  while (at < limit && !isLineBreak(bytes[at])) at++;
  return at;
}

export function nextLine(bytes: Uint8Array, from: number): number {
  const end = lineEnd(bytes, from);
  return Math.min(bytes.length, end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1));
}
