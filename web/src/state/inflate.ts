/** Deflate expands at most about a thousandfold, so a slice this small can't overshoot the limit by much. */
const SLICE_BYTES = 1024;

/** The unpacked bytes, or undefined as soon as they pass the limit. */
export async function inflate(
  bytes: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  most: number,
): Promise<Blob | undefined> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(offset, offset + SLICE_BYTES));
      offset += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream(format)).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= most; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
