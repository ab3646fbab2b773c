// Runs this checkout's `emptyseat up`. A real backend is given a gateway's address and key instead.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const EMPTYSEAT = fileURLToPath(new URL("../../../../.venv/bin/emptyseat", import.meta.url));

interface Printed {
  gateway: string;
  api_key_file: string;
  processes: { name: string; pid: number }[];
}

export async function startStack(settings: Record<string, string> = {}) {
  const up = spawn(EMPTYSEAT, ["up", "--json"], {
    env: { ...process.env, ...settings },
    stdio: ["ignore", "pipe", "inherit"],
    detached: true, // So that Ctrl-C reaches it once, through `stop`.
  });
  const exited = once(up, "exit");
  const stop = async () => {
    up.kill("SIGINT");
    await exited;
  };
  process.once("exit", () => up.kill("SIGINT"));

  for await (const line of createInterface(up.stdout)) {
    const { gateway, api_key_file, processes } = JSON.parse(line) as Printed;
    return { gateway, apiKey: await readFile(api_key_file, "utf8"), processes, exited, stop };
  }
  throw new Error("emptyseat up didn't start");
}
