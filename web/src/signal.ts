/** Tells its listeners of something, in the order in which they joined. */
export class Signal<News = void> {
  private readonly listeners: ((news: News) => void)[] = [];

  listen(listener: (news: News) => void): void {
    this.listeners.push(listener);
  }

  send(news: News): void {
    for (const listener of this.listeners) listener(news);
  }
}
