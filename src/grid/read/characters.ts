// Text is read as UTF-8 bytes, since a file may be longer than the longest string.

export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const HASH = 0x23;
export const COMMA = 0x2c;
export const SEMICOLON = 0x3b;
export const ZERO = 0x30;
export const BACKTICK = 0x60;
export const DOT = 0x2e;

/** Stands for a byte that is no part of a UTF-8 character, and for the end of the text. */
export const INVALID = -1;

export function codeAt(bytes: Uint8Array, at: number): number {
  if (at >= bytes.length) return INVALID;
  const lead = bytes[at];
  return lead < 0x80 ? lead : decodeSequence(bytes, at, lead);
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

export function byteLength(code: number): number {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

export function isLineBreak(code: number): boolean {
  return code === LF || code === CR;
}

/** Marks without width, which come along when text is copied from a web page or a chat. */
export function isInvisible(code: number): boolean {
  return (code >= 0x200b && code <= 0x200f) || code === 0x2060 || code === 0xfe0e || code === 0xfe0f || code === 0xfeff;
}

/** White space within a line. */
export function isSpace(code: number): boolean {
  if (code < 0x80) return code === 0x20 || code === TAB || code === 0x0c;
  return code === 0xa0 || (code >= 0x2000 && code <= 0x200a) || code === 0x202f || code === 0x3000 || isInvisible(code);
}

/** Straight and curly quotes and the backtick. Word processors pair them at whim, so any closes any other. */
export function isQuote(code: number): boolean {
  return code === 0x22 || code === 0x27 || code === 0x60 || (code >= 0x2018 && code <= 0x201f);
}

export function isDigit(code: number): boolean {
  return code >= ZERO && code <= ZERO + 9;
}

export function isOpener(code: number): boolean {
  return code === 0x5b || code === 0x7b || code === 0x28;
}

export function isCloser(code: number): boolean {
  return code === 0x5d || code === 0x7d || code === 0x29;
}

export function closerOf(opener: number): number {
  return opener === 0x28 ? 0x29 : opener + 2;
}

export function startsWith(bytes: Uint8Array, at: number, ascii: string): boolean {
  for (let index = 0; index < ascii.length; index++) if (bytes[at + index] !== ascii.charCodeAt(index)) return false;
  return true;
}

export function skipSpaces(bytes: Uint8Array, from: number): number {
  let at = from;
  for (let code = codeAt(bytes, at); isSpace(code); code = codeAt(bytes, at)) at += byteLength(code);
  return at;
}

/** Skips the fraction of a whole number that was printed as a float: `.`, `.0` or `.000e+00`. */
export function skipZeroFraction(bytes: Uint8Array, from: number): number {
  if (bytes[from] !== DOT) return from;
  let at = from + 1;
  while (bytes[at] === ZERO) at++;
  if (startsWith(bytes, at, 'e+00')) at += 4;
  return isDigit(bytes[at]) ? from : at;
}

export function lineEnd(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && !isLineBreak(bytes[at])) at++;
  return at;
}

export function nextLine(bytes: Uint8Array, from: number): number {
  const end = lineEnd(bytes, from);
  return Math.min(bytes.length, end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1));
}
