/** Items that arrive by callback, for one reader to take with `for await`. */
export class Queue<T> implements AsyncIterable<T> {
  readonly #items: T[] = [];
  #end: { error?: Error } | undefined;
  #wake: (() => void) | undefined;

  get ended(): boolean {
    return this.#end !== undefined;
  }

  push(item: T): void {
    if (!this.#end) this.#items.push(item);
    this.#wake?.();
  }

  /** The reader gets what is waiting, and then the error if there is one. The first end counts. */
  end(error?: Error): void {
    this.#end ??= { error };
    this.#wake?.();
  }

  /** Ends it at once, without what is waiting. */
  drop(): void {
    this.#items.length = 0;
    this.end();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<T, void> {
    while (this.#items.length || !this.#end) {
      if (this.#items.length) yield this.#items.shift() as T;
      else await new Promise<void>((wake) => (this.#wake = wake));
    }
    if (this.#end.error) throw this.#end.error;
  }
}

/** Calls a listener apart from our own work, so that its exception is its own. */
export function tell<T>(listener: ((value: T) => void) | undefined, value: T): void {
  queueMicrotask(() => listener?.(value));
}
