// The tables in this browser: asking for room, their build, their size, and clearing them.

import { defaultMemory, storedTables } from "tilebase";

import { button, byId, enable, part, say } from "../dom.js";
import { sizeOf } from "../model/boards.js";
import type { Session } from "../session.js";
import { byteSize, count, sentence } from "../words.js";
import type { Solvers } from "../work/solvers.js";
import type { Solving } from "../work/solving.js";

function refusals({ memoryWarning }: Solvers): string {
  const storage = `The browser refused storage, so the solver keeps within ${byteSize(defaultMemory())}.`;
  const texts = [storedTables.isRefused && storage, memoryWarning && sentence(memoryWarning)];
  const said = texts.filter(Boolean).join(" ");
  return said && `${said} Its tables are smaller, and proofs take longer.`;
}

export function showTables(session: Session, solvers: Solvers, solving: Solving): void {
  /** The sizes for which the player has said no, on this visit. */
  const declined = new Set<string>();
  const clearer = button("clear-tables", () => solvers.clearTables());
  button("allow-tables", () => {
    solvers.answerRequest(true);
    solving.restart();
  });
  button("decline-tables", () => {
    declined.add(sizeOf(session.game.puzzle));
    solvers.answerRequest(false);
  });

  function draw(): void {
    const { stored, builds, wantedFor, allowedBytes, requestedBytes } = solvers;
    part("request").hidden = wantedFor !== sizeOf(session.game.puzzle) || declined.has(wantedFor);
    const request = `Larger tables are quicker. Store up to ${byteSize(requestedBytes)} of them on this device?`;
    say("request-text", request);

    const [build] = builds.values();
    part("build").hidden = !build;
    byId("build-progress", HTMLProgressElement).value = build?.done ?? 0;
    if (build)
      say("build-text", `Building ${count(build.tables, "table")}, ${byteSize(build.bytes)}`);

    const keeping = storedTables.isRefused ? "for this visit" : "kept for your next visit";
    const kept = stored.tables
      ? `${count(stored.tables, "table")}, ${byteSize(stored.bytes)}, ${keeping}.`
      : "None yet. They are built here when a board needs them.";
    say("tables-kept", `${kept} The page asks before they pass ${byteSize(allowedBytes)}.`);
    enable(clearer, stored.tables > 0);
    say("refusal", refusals(solvers));
  }

  solvers.changed.listen(draw);
  session.changed.listen(draw);
}
