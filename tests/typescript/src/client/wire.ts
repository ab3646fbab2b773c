// Real WebSockets that a test can cut and speak through.

export class Wire {
  readonly WebSocket;
  #socket: WebSocket | undefined;

  constructor() {
    const opening = (socket: WebSocket) => (this.#socket = socket);
    this.WebSocket = class extends WebSocket {
      constructor(url: string) {
        super(url);
        opening(this);
      }
    };
  }

  cut(): void {
    this.#socket?.close();
  }

  /** As if the gateway had sent it. */
  deliver(message: object): void {
    this.#socket?.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) }));
  }
}
