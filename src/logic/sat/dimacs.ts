import { type Cnf, END_OF_CLAUSE } from './cnf.js';

const [SPACE, NEWLINE, MINUS, ZERO] = [32, 10, 45, 48];
/** Under a megabyte of text. */
const LITERALS_PER_CHUNK = 1 << 16;
/** A minus, ten digits and a space. */
const LONGEST_LITERAL = 12;

export function dimacsHeader(variableCount: number, clauseCount: number): Uint8Array {
  return new TextEncoder().encode(`p cnf ${variableCount} ${clauseCount}\n`);
}

/** A formula as a DIMACS file, in chunks. */
export function* dimacsOf({ variableCount, clauseCount, literals }: Cnf): Generator<Uint8Array> {
  yield dimacsHeader(variableCount, clauseCount);
  for (let at = 0; at < literals.length; at += LITERALS_PER_CHUNK) {
    yield dimacsClauses(literals.subarray(at, at + LITERALS_PER_CHUNK));
  }
}

export function dimacsClauses(literals: Int32Array): Uint8Array {
  const bytes = new Uint8Array(literals.length * LONGEST_LITERAL);
  let length = 0;
  for (let at = 0; at < literals.length; at++) {
    const literal = literals[at];
    if (literal & 1) bytes[length++] = MINUS;
    length = writeNumber(bytes, length, literal >> 1);
    bytes[length++] = literal === END_OF_CLAUSE ? NEWLINE : SPACE;
  }
  return bytes.subarray(0, length);
}

function writeNumber(bytes: Uint8Array, start: number, value: number): number {
  let end = start + 1;
  for (let power = 10; power <= value; power *= 10) end++;
  for (let at = end - 1, rest = value; at >= start; at--, rest = (rest / 10) | 0) bytes[at] = ZERO + (rest % 10);
  return end;
}
