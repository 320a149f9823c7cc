import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { printable } from './messages.js';
import type { Output } from './output.js';

/** Several of deflate's windows, so that packing chunk by chunk loses little. */
const CHARACTERS_PER_CHUNK = 1 << 18;

/** Text that has to wait its turn. It waits packed, outside the heap, and is written out far faster than it was made. */
export class Spool {
  private readonly chunks: Uint8Array[] = [];
  private text = '';

  write(text: string): void {
    this.text += text;
    if (this.text.length < CHARACTERS_PER_CHUNK) return;
    this.chunks.push(deflateRawSync(printable(this.text), { level: 1 }));
    this.text = '';
  }

  copyTo(out: Output): void {
    for (const chunk of this.chunks) out.write(inflateRawSync(chunk));
    out.write(this.text);
  }
}
