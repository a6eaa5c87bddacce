// Runs the `main` of the WebAssembly file that is named on the command line. The module gets no
// imports, so it cannot reach a clock or any other service of the host. A panic throws an error.

import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), {});
process.exitCode = instance.exports.main(0, 0);
console.log(`the WebAssembly program ended with status ${process.exitCode}`);
