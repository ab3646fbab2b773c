// One WebSocket, as JSON messages in both directions. It never reconnects.

import { Queue } from "./queue.js";

export class Connection<Message> implements AsyncIterable<Message> {
  readonly #socket: WebSocket;
  readonly #heartbeatMs: number;
  readonly #messages = new Queue<Message>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** It sends the `opening` messages first, and closes itself if the gateway goes silent. */
  constructor(socket: WebSocket, heartbeatSeconds: number, opening: object[]) {
    this.#socket = socket;
    this.#heartbeatMs = 1000 * heartbeatSeconds;
    socket.onopen = () => {
      for (const message of opening) this.send(message);
    };
    socket.onmessage = ({ data }) => {
      this.#expectSignsOfLife();
      const message = readObject(data);
      if (message) this.#messages.push(message as Message);
    };
    socket.onclose = socket.onerror = () => {
      this.close();
    };
    this.#expectSignsOfLife();
  }

  /** Every message, until the connection is over for any reason. */
  [Symbol.asyncIterator](): AsyncGenerator<Message, void> {
    return this.#messages[Symbol.asyncIterator]();
  }

  /** Does nothing unless the socket is open. */
  send(message: object): void {
    if (this.#socket.readyState === this.#socket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Ends the messages at once, since a dead peer would never finish the closing handshake. */
  close(): void {
    clearTimeout(this.#timer);
    this.#messages.end();
    this.#socket.onmessage = this.#socket.onclose = this.#socket.onerror = () => undefined;
    this.#socket.close();
  }

  #expectSignsOfLife(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.send({ type: "ping" });
      this.#timer = setTimeout(this.close.bind(this), this.#heartbeatMs / 2);
    }, this.#heartbeatMs);
  }
}

/** Undefined for anything but a JSON object. */
export function readObject(text: unknown): object | undefined {
  try {
    const value: unknown = JSON.parse(text as string);
    return value && typeof value === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}
