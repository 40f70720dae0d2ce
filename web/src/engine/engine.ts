// The page's side of a worker.

import type { Reply, Request, SearchNews, Task, Tasks } from "./protocol.js";
import type { Tables } from "./tables.js";

type Listener = (news: SearchNews) => void;

/** Runs one task at a time. A new one stops the one before. */
export class Engine {
  /** With the memory that its solver was made for. */
  private held: { worker: Worker; memory: number } | undefined;
  private interrupt: (() => void) | undefined;

  constructor(
    private readonly code: WebAssembly.Module,
    private readonly tables: Tables,
  ) {}

  /** Gives `undefined` if it was stopped. */
  async run<Name extends keyof Tasks>(
    name: Name,
    given: Tasks[Name]["given"],
    listen?: Listener,
  ): Promise<Tasks[Name]["found"] | undefined> {
    this.stop();
    for (;;) {
      const memory = this.tables.memory;
      const reply = await this.ask({ name, given } as Task, listen);
      if (!reply) return undefined;
      if (reply.kind === "found") return reply.found as Tasks[Name]["found"];
      this.end();
      if (reply.kind === "failed") throw new Error(reply.message);
      if (!this.tables.shrink(memory))
        throw new Error("the browser has too little memory for this");
    }
  }

  stop(): void {
    if (this.interrupt) this.end();
  }

  /** Also lets go of the tables that the worker has in memory. */
  end(): void {
    this.held?.worker.terminate();
    this.held = undefined;
    if (this.interrupt) this.tables.building.send({ kind: "buildEnded" });
    this.interrupt?.();
  }

  private ask(task: Task, listen?: Listener): Promise<Reply | undefined> {
    const { code, tables } = this;
    if (this.held?.memory !== tables.memory) this.end();
    this.held ??= { worker: new Worker("worker.js", { type: "module" }), memory: tables.memory };
    const { worker, memory } = this.held;
    return new Promise((resolve) => {
      const finish = (reply?: Reply): void => {
        this.interrupt = undefined;
        worker.onmessage = worker.onerror = null;
        resolve(reply);
      };
      this.interrupt = finish;
      worker.onerror = (): void => {
        finish({ kind: "failed", message: "the solver could not be started" });
      };
      worker.onmessage = ({ data: reply }: MessageEvent<Reply>): void => {
        switch (reply.kind) {
          case "searching":
            listen?.(reply);
            break;
          case "table":
            void tables.keep(reply.name, reply.bytes);
            break;
          case "buildPlanned":
          case "building":
          case "buildEnded":
            tables.building.send(reply);
            break;
          default:
            tables.building.send({ kind: "buildEnded" });
            finish(reply);
        }
      };
      worker.postMessage({ task, code, memory, tables: tables.blobs } satisfies Request);
    });
  }
}
