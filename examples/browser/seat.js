// One seat's WebSocket. It reconnects by itself, and needs nothing but a browser.

const FINAL_CLOSE_CODES = [1000, 1008, 1009]; // The table is over, or it won't have us back.
const RECONNECT_MS = 500;

export class Seat {
  #socket;
  #revision = -1;
  #nextId = 0;
  #unanswered = new Map();

  constructor({ url, token, onUpdate, onRefusal }) {
    Object.assign(this, { url, token, onUpdate, onRefusal });
    this.#connect();
  }

  // Resolves with the answer once its effect is stored, or rejects with {code, message}.
  send(type, fields = {}) {
    const message = { type, id: this.#nextId++, ...fields };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(message.id, { message, resolve, reject });
      if (this.#socket.readyState === WebSocket.OPEN) this.#write(message);
    });
  }

  #connect() {
    this.#socket = new WebSocket(this.url);
    this.#socket.onopen = () => {
      // The token goes in a message, since URLs end up in logs.
      this.#write({ type: "hello", token: this.token });
      for (const { message } of this.#unanswered.values()) this.#write(message);
    };
    this.#socket.onmessage = ({ data }) => this.#take(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      if (!FINAL_CLOSE_CODES.includes(code)) setTimeout(() => this.#connect(), RECONNECT_MS);
    };
  }

  #write(message) {
    this.#socket.send(JSON.stringify(message));
  }

  #take(message) {
    if (message.type === "update") {
      if (message.revision <= this.#revision) return;
      this.#revision = message.revision;
      this.onUpdate(message);
    } else if (this.#unanswered.has(message.id)) {
      const { resolve, reject } = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      if (message.error) reject(message.error);
      else resolve(message);
    } else if (message.error) {
      this.onRefusal(message.error);
    }
  }
}
