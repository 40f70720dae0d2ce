declare module "tilebase/tilebase.wasm" {
  /** Its address, relative to the page. */
  const address: string;
  export default address;
}
