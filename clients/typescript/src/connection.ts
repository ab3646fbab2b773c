// One WebSocket, as JSON messages in both directions. It never reconnects.

import { Queue } from "./queue.js";

export class Connection<Message> implements AsyncIterable<Message> {
  readonly #socket: WebSocket;
  readonly #messages = new Queue<Message>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(socket: WebSocket, hello?: object) {
    this.#socket = socket;
    socket.onopen = () => {
      if (hello) this.send(hello);
    };
    socket.onmessage = ({ data }) => {
      const message = readObject(data);
      if (message) this.#messages.push(message as Message);
    };
    socket.onclose = socket.onerror = () => {
      this.close();
    };
  }

  /** Every message, until the connection is over for any reason. */
  [Symbol.asyncIterator](): AsyncGenerator<Message, void> {
    return this.#messages[Symbol.asyncIterator]();
  }

  /** Whether the message went out, which doesn't mean that it arrived. */
  send(message: object): boolean {
    const open = this.#socket.readyState === this.#socket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  /** Sets the connection's one timer, in place of any other. With no arguments, stops it. */
  after(seconds?: number, act?: () => void): void {
    clearTimeout(this.#timer);
    if (seconds && act) this.#timer = setTimeout(act, 1000 * seconds);
  }

  closeAfter(seconds: number): void {
    this.after(seconds, () => {
      this.close();
    });
  }

  /** Ends the messages at once, since a dead peer would never finish the closing handshake. */
  close(): void {
    this.after();
    this.#messages.end();
    this.#socket.onclose = this.#socket.onerror = () => undefined;
    this.#socket.close();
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
