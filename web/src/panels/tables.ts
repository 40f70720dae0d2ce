// The tables in this browser: their build, their size, and clearing them.

import { button, byId, enable, part } from "../dom.js";
import type { Engine } from "../engine/engine.js";
import type { BuildNews } from "../engine/protocol.js";
import type { Tables } from "../engine/tables.js";
import { byteSize, count } from "../words.js";

export class TablesPanel {
  private readonly progress = byId("build-progress", HTMLProgressElement);
  private readonly clearer: HTMLButtonElement;

  constructor(
    private readonly tables: Tables,
    engines: Engine[],
  ) {
    this.clearer = button("clear-tables", async () => {
      for (const engine of engines) engine.end();
      await tables.clear();
    });
    tables.changed.listen(() => {
      this.draw();
    });
    tables.building.listen((news) => {
      this.drawBuild(news);
    });
    this.draw();
  }

  private drawBuild(news: BuildNews): void {
    part("build").hidden = news.kind === "buildEnded";
    this.progress.value = news.kind === "building" ? news.done : 0;
    if (news.kind === "buildPlanned") {
      part("build-text").textContent =
        `Building ${count(news.tables, "table")}, ${byteSize(news.bytes)}`;
    }
  }

  private draw(): void {
    const { blobs, memory, isStorageRefused, isMemoryRefused } = this.tables;
    const bytes = Array.from(blobs.values()).reduce((sum, blob) => sum + blob.size, 0);
    part("tables-kept").textContent = blobs.size
      ? `${count(blobs.size, "table")}, ${byteSize(bytes)}, ${isStorageRefused ? "for this visit" : "kept for your next visit"}.`
      : "None yet. They are built here when a board needs them.";
    enable(this.clearer, blobs.size > 0);
    const refused = [isStorageRefused && "storage", isMemoryRefused && "memory"]
      .filter(Boolean)
      .join(" and ");
    part("refusal").hidden = !refused;
    part("refusal").textContent =
      `The browser refused ${refused}, so the solver keeps within ${byteSize(memory)}. Its tables are smaller, and proofs take longer.`;
  }
}
