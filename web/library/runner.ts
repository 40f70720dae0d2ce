// One worker, and the task that it is running.

import { platform } from "#platform";

import type { Ending, News, Reply, Request, Thread } from "./protocol.js";
import type { Building, CallOptions } from "./types.js";

type Listeners = Pick<CallOptions, "signal" | "onProgress"> &
  Required<Pick<CallOptions, "onWarning">>;

/** Fills in what the worker says only once. */
function relay({ onProgress, onWarning }: Listeners): (news: News) => void {
  let build: Building = { activity: "building", tables: 0, bytes: 0, done: 0 };
  let moves: string | null = null;
  return (news) => {
    if (news.kind === "warning") {
      onWarning({ message: news.message, options: news.options });
    } else if (news.kind === "searching") {
      const { activity, lower_bound, length, seconds_left } = news;
      moves = length === null ? null : (news.moves ?? moves);
      onProgress?.({ activity, lower_bound, length, moves, seconds_left });
    } else {
      build =
        news.kind === "building"
          ? { ...build, done: news.done }
          : { ...build, tables: news.tables, bytes: news.bytes, done: 0 };
      onProgress?.(build);
    }
  };
}

function isEnding(reply: Reply): reply is Ending {
  return ["found", "refused", "crashed", "outOfMemory"].includes(reply.kind);
}

export class Runner {
  private thread: Thread | undefined;
  private hear: ((reply: Reply) => void) | undefined;

  /** A busy worker hears nothing, so a task is stopped by ending its worker. */
  async run(request: Request, listeners: Listeners): Promise<Ending> {
    const { signal } = listeners;
    signal?.throwIfAborted();
    const [thread, tell] = [(this.thread ??= this.start()), relay(listeners)];
    let stop = (): void => {};
    try {
      const ending = await new Promise<Ending>((resolve, reject: (reason: Error) => void) => {
        const fail = (reason: unknown): void => {
          this.end();
          reject(reason as Error);
        };
        stop = (): void => fail(signal?.reason);
        signal?.addEventListener("abort", stop);
        this.hear = (reply): void => {
          try {
            if (isEnding(reply)) resolve(reply);
            else tell(reply);
          } catch (error) {
            fail(error);
          }
        };
        thread.send(request);
      });
      if (ending.kind === "crashed" || ending.kind === "outOfMemory") this.end();
      return ending;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.hear = undefined;
      this.thread?.rest();
    }
  }

  end(): void {
    this.thread?.end();
    this.thread = undefined;
  }

  private start(): Thread {
    const thread = platform.start((reply) => {
      if (thread === this.thread) this.hear?.(reply);
    });
    return thread;
  }
}
