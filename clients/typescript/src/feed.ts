// A feed's notes, through any number of connections.

import type { Connection } from "./connection.js";
import { Unavailable } from "./errors.js";
import type { Gateways } from "./gateways.js";
import { Queue, tell } from "./queue.js";
import type { Note, Schemas } from "./types.js";

const NOTE_TYPES: readonly Note["type"][] = ["move", "end", "said"];

export type Batch = Partial<Schemas["Notes"]>;

export interface FeedOptions {
  /** Whether to hear what players say. */
  chat?: boolean;
  /** Hears that the connection is lost, and that it is back. The notes in between are missed. */
  onConnection?: (connected: boolean) => void;
}

/** A feed's notes, from when it was opened until it is closed. */
export interface Feed extends AsyncIterable<Note> {
  close(): void;
}

/** Resolves once a gateway is listening. */
export function follow(
  gateways: Gateways,
  connect: (address: string) => Promise<Connection<Batch>>,
  { onConnection }: FeedOptions,
): Promise<Feed> {
  const notes = new Queue<Note>();
  let connection: Connection<Batch> | undefined;
  let opened = false;
  const feed = {
    async *[Symbol.asyncIterator]() {
      try {
        yield* notes;
      } finally {
        feed.close();
      }
    },
    close() {
      notes.end();
      connection?.close();
    },
  };

  return new Promise((resolve, reject) => {
    const listen = async (address: string) => {
      let listening = false;
      if (!notes.ended) connection = await connect(address);
      if (notes.ended) connection?.close();
      for await (const batch of connection ?? []) {
        if (!batch.notes) continue;
        if (opened && !listening) tell(onConnection, true);
        opened = listening = true;
        resolve(feed);
        for (const note of batch.notes) if (NOTE_TYPES.includes(note.type)) notes.push(note);
      }
      if (notes.ended) return;
      if (listening) tell(onConnection, false);
      throw new Unavailable(`can't reach the gateway at ${address}`);
    };
    const fail = (error: Error) => {
      notes.end(error);
      reject(error);
    };
    gateways.retrying(listen, () => opened).then(undefined, fail);
  });
}
