import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { GridwrightError } from '../grid/error.js';
import { note } from './io/messages.js';
import { describeFault, errorCodeOf } from './io/system.js';

const LOOPBACK = '127.0.0.1';
/** Another site can point a name of its own at this machine, and would then be let in as the playground's origin. */
const LOOPBACK_HOST = /^(localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;
/** A browser keeps its saves by port, so the usual one is fixed. */
const USUAL_PORT = 4747;
const ANY_PORT = 0;

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
};

/** Serves the playground until the process is ended. */
export async function serve(folder: string, port: number | undefined): Promise<void> {
  const files = loadFiles(folder);
  const server = createServer((request, response) => respond(files, request, response));
  try {
    await listen(server, port ?? USUAL_PORT).catch((error) => {
      if (port !== undefined || errorCodeOf(error) !== 'EADDRINUSE') throw error;
      note(`port ${USUAL_PORT} is taken. A browser keeps saved puzzles by port, so those saved there won't show here.`);
      return listen(server, ANY_PORT);
    });
  } catch (error) {
    const fault = errorCodeOf(error) === 'EADDRINUSE' ? 'it is taken' : describeFault(error);
    throw new GridwrightError(
      'bad-argument',
      `cannot listen on port ${port ?? USUAL_PORT}: ${fault}; choose another with --port`,
    );
  }
  process.stdout.write(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/\n`);
  note('the playground is at that address; Ctrl-C stops it');
  await new Promise((resolve) => server.on('close', resolve));
}

function listen(server: Server, port: number): Promise<void> {
  return new Promise((resolve, reject) => server.once('error', reject).listen(port, LOOPBACK, resolve));
}

/** All files by their URL. No request ever reaches the disk, so none can name a file outside the folder. */
function loadFiles(folder: string): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  try {
    const folders = [''];
    for (const path of folders) {
      for (const entry of readdirSync(join(folder, path), { withFileTypes: true })) {
        if (entry.isDirectory()) folders.push(`${path}/${entry.name}`);
        if (entry.isFile()) files.set(`${path}/${entry.name}`, readFileSync(join(folder, path, entry.name)));
      }
    }
  } catch (error) {
    const message = `cannot read the playground: ${describeFault(error)}; "npm run build" makes it`;
    throw new GridwrightError('file', message, { place: { file: folder } });
  }
  return files;
}

function respond(
  files: ReadonlyMap<string, Buffer>,
  { method, url = '/', headers }: IncomingMessage,
  response: ServerResponse,
): void {
  const path = url.replace(/\?.*/, '').replace(/^\/$/, '/index.html');
  const file = files.get(path);
  if (!LOOPBACK_HOST.test(headers.host ?? '')) {
    response.writeHead(403, { 'Content-Type': MEDIA_TYPES['.txt'] }).end('Use 127.0.0.1 or localhost\n');
  } else if (method !== 'GET' && method !== 'HEAD') {
    response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  } else if (!file) {
    response.writeHead(404, { 'Content-Type': MEDIA_TYPES['.txt'] }).end('Not found\n');
  } else {
    response.writeHead(200, {
      'Content-Type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Length': file.length,
      'Cache-Control': 'no-cache',
      'X-Content-Type-Options': 'nosniff',
    });
    response.end(file);
  }
}
