// `make browser`: starts emptyseat and the example's backend, until Ctrl-C.

import { parseArgs } from "node:util";

import { startBackend } from "./server.js";
import { startStack } from "./stack.js";

const { values } = parseArgs({ options: { port: { type: "string", default: "8000" } } });
console.log("Starting emptyseat…");
const stack = await startStack();
void stack.exited.then(() => process.exit());
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => void stack.stop());
try {
  const { url } = await startBackend(stack.gateway, stack.apiKey, Number(values.port));
  console.log(`Open ${url} to play. Ctrl-C stops everything.`);
} catch (error) {
  console.error(`${(error as Error).message}. For another port: make browser PORT=8001`);
  process.exitCode = 1;
  await stack.stop();
}
