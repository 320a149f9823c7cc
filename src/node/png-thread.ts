import { parentPort } from 'node:worker_threads';
import { encode } from 'fast-png';
import type { Pixels } from '../draw/encode.js';

parentPort?.once('message', (pixels: Pixels) => {
  const png = encode(pixels);
  parentPort?.postMessage(png, [png.buffer as ArrayBuffer]);
});
parentPort?.postMessage('ready');
