declare module 'cadical-wasm/cadical.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
