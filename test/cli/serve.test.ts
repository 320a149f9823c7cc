import { get } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run, start } from './support.js';

let server: ReturnType<typeof start>;
let address: URL;

beforeAll(async () => {
  server = start('serve --port 0');
  address = new URL((await server.nextOutput()).trim());
});
afterAll(() => server.child.kill());

test('serves the playground and its scripts on loopback', async () => {
  expect(address.hostname).toBe('127.0.0.1');
  const page = await fetch(address);
  expect(page.headers.get('content-type')).toMatch('text/html');
  const [, script] = /<script[^>]+src="([^"]+)"/.exec(await page.text());
  expect((await fetch(new URL(script, address))).headers.get('content-type')).toMatch('text/javascript');
});

test.each(['/../cli/gridwright.cjs', '/%2e%2e/lib/index.js', '/assets', '/%'])('serves nothing at %s', async (path) => {
  const response = await new Promise((resolve) => get({ host: address.hostname, port: address.port, path }, resolve));
  expect(response.resume().statusCode).toBe(404);
});

test.each([
  ['localhost:1234', 200],
  ['127.0.0.1', 200],
  ['[::1]:80', 200],
  ['example.test', 403],
  ['127.0.0.1.example.test', 403],
  ['localhost.example.test:4747', 403],
])('answers the Host %s with %i', async (host, status) => {
  const options = { host: address.hostname, port: address.port, headers: { host } };
  expect((await new Promise((resolve) => get(options, resolve))).resume().statusCode).toBe(status);
});

test('says so when its port is taken', () => {
  expect(run(`serve --port ${address.port}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(/is taken/) });
});
