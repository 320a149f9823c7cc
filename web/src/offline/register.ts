/** By then the first answer is shown, and fetching the rest of the page holds nothing up. */
const DELAY_MS = 1000;

/** Has the whole page kept in the browser. Only secure origins, loopback among them, allow that. */
export function keepForOffline(): void {
  if (import.meta.env.DEV) return;
  setTimeout(() => navigator.serviceWorker?.register('./service-worker.js').catch(() => undefined), DELAY_MS);
}
