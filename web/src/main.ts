import { part } from "./dom.js";
import { load, shuffle } from "./engine/boards.js";
import { Engine } from "./engine/engine.js";
import { Tables } from "./engine/tables.js";
import { Game } from "./game.js";
import { BoardPanel } from "./panels/board.js";
import { EstimatePanel } from "./panels/estimate.js";
import { LinePanel } from "./panels/line.js";
import { ReviewPanel } from "./panels/review.js";
import { SetupPanel } from "./panels/setup.js";
import { SolvePanel } from "./panels/solve.js";
import { TablesPanel } from "./panels/tables.js";
import { sentence } from "./words.js";

try {
  const tables = new Tables();
  const [code] = await Promise.all([load(), tables.load()]);
  const [engine, explainer] = [new Engine(code, tables), new Engine(code, tables)];
  const game = new Game(shuffle({ size: "4x4", goal: "last", metric: "single" }));
  const [board, line] = [new BoardPanel(game), new LinePanel(game)];
  new SolvePanel(game, engine, board);
  new ReviewPanel(game, engine, board, line);
  new EstimatePanel(game, explainer);
  new TablesPanel(tables, [engine, explainer]);
  new SetupPanel(game).followLink();
} catch (error) {
  part("fault").textContent =
    `This page needs a browser with WebAssembly SIMD, and a web server. ${sentence(error)}`;
  part("fault").hidden = false;
}
