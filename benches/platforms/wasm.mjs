// Times msm against arkworks under Node, on one thread: `node wasm.mjs [points] [rounds] [peer.mjs]`.
// A further peer is a module whose `setUp(bits, points)` gives a function that sums and says whether it was right.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const TRIPLE = "wasm32-unknown-unknown";
const target = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../target");
const [points = 1 << 16, rounds = 5] = process.argv.slice(2, 4).map(Number);

/** @typedef {{ setUp(bits: number, points: number): Promise<(() => unknown) | undefined> }} Library */

/**
 * @param {string} profile
 * @param {string[]} options
 * @returns {Library}
 */
function build(profile, options) {
  const command = ["build", "--lib", "--target", TRIPLE, "--profile", profile, ...options];
  execFileSync("cargo", command, { cwd: import.meta.dirname, stdio: "inherit" });
  const bytes = readFileSync(resolve(target, TRIPLE, profile, "platform_benches.wasm"));
  return {
    async setUp(bits, points) {
      const { instance } = await WebAssembly.instantiate(bytes);
      const { set_up, sum } = /** @type {Record<string, (...numbers: number[]) => number>} */ (instance.exports);
      set_up(bits, points);
      return sum;
    },
  };
}

/** @type {Record<string, Library>} */
const libraries = {
  msm: build("release", ["--features", "simd128"]),
  "msm without SIMD128": build("release", ["--features", "ours"]),
  arkworks: build("peers", ["--config", `target.${TRIPLE}.rustflags = ["-Ctarget-feature=+simd128"]`]),
};
if (process.argv[4]) libraries.peer = await import(pathToFileURL(process.argv[4]).href);

for (const [curve, bits] of Object.entries({ "BLS12-377": 377, BN254: 254 })) {
  const entries = [];
  for (const [name, library] of Object.entries(libraries)) {
    const sum = await library.setUp(bits, points);
    if (sum) entries.push({ name, sum, times: /** @type {number[]} */ ([]) });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { name, sum, times } of entries) {
      const start = performance.now();
      if (!(await sum())) throw new Error(`${name} gave a wrong sum on ${curve}`);
      times.push(performance.now() - start);
    }
  }
  for (const { name, times } of entries) {
    const [best, ours] = [Math.min(...times), Math.min(...entries[0].times)];
    console.log(`${curve}, ${name}: ${best.toFixed(0)} ms, ${(best / ours).toFixed(2)}× msm's time`);
  }
}
