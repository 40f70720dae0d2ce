// The tests' own choices and the page's shuffles follow one seed. TEST_SEED gives another.

export const SEED = Number(process.env.TEST_SEED ?? 1);

/** Park and Miller's generator. */
export function generator(seed) {
  let state = 1_000_003 * seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
