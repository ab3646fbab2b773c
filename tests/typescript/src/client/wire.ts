// Real WebSockets that a test can cut, deafen and speak through.

export class Wire {
  /** Every message that the client has sent. */
  readonly sent: { type: string }[] = [];
  /** Whether what the gateway sends is lost. A new connection hears again. */
  deaf = false;
  /** Whether new connections wait. */
  down = false;
  readonly WebSocket;
  #socket: WebSocket | undefined;

  constructor() {
    const opening = (socket: WebSocket) => {
      [this.#socket, this.deaf] = [socket, false];
      socket.addEventListener("message", (event) => {
        if (this.deaf) event.stopImmediatePropagation();
      });
      if (this.down) socket.close();
    };
    const { sent } = this;
    this.WebSocket = class extends WebSocket {
      constructor(url: string) {
        super(url);
        opening(this);
      }
      override send(text: string) {
        sent.push(JSON.parse(text) as { type: string });
        super.send(text);
      }
    };
  }

  count(type: string): number {
    return this.sent.filter((message) => message.type === type).length;
  }

  cut(): void {
    this.#socket?.close();
  }

  /** As if the gateway had sent it. */
  deliver(message: unknown): void {
    const data = typeof message === "string" ? message : JSON.stringify(message);
    this.#socket?.dispatchEvent(new MessageEvent("message", { data }));
  }
}
