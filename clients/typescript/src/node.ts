// The package as Node imports it. Before version 22, Node has no WebSocket of its own.

import { platform } from "./gateways.js";

export * from "./index.js";

declare const process: {
  getBuiltinModule(name: "module"): { createRequire(from: string): (name: "ws") => never };
};

platform.webSocket = () => {
  try {
    return process.getBuiltinModule("module").createRequire(import.meta.url)("ws");
  } catch (cause) {
    throw new TypeError("no WebSocket here: run `npm install ws`, or use Node 22", { cause });
  }
};
