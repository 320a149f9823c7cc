export function capitalized(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

/** Such as "1 tile" or "1,024 tiles". A count may be a string of digits. */
export function counted(count: number | string, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${String(count) === '1' ? one : many}`;
}
