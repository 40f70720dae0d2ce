/** Tells its listeners of a change, in the order in which they joined. */
export class Signal {
  private listeners: (() => void)[] = [];

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  send(): void {
    for (const listener of this.listeners) listener();
  }

  clear(): void {
    this.listeners = [];
  }
}
