import { LoadError } from "tilebase";

import { button, part, say } from "./dom.js";
import { loadBoards } from "./model/boards.js";
import { showAdvice } from "./panels/advice.js";
import { ArrangePanel } from "./panels/arrange.js";
import { BoardPanel } from "./panels/board.js";
import { EstimatePanel } from "./panels/estimate.js";
import { showGames } from "./panels/games.js";
import { listenForGestures } from "./panels/gestures.js";
import { showLine } from "./panels/line.js";
import { showNotices } from "./panels/notice.js";
import { offerPastingBoards } from "./panels/paste-board.js";
import { offerPastingMoves } from "./panels/paste-moves.js";
import { PicturePanel } from "./panels/picture.js";
import { PlaybackPanel } from "./panels/playback.js";
import { ReviewPanel } from "./panels/review.js";
import { SetupPanel } from "./panels/setup.js";
import { SolvePanel } from "./panels/solve.js";
import { showTables } from "./panels/tables.js";
import { Session } from "./session.js";
import { sentence } from "./words.js";
import { Hinting } from "./work/hinting.js";
import { Reviewing } from "./work/reviewing.js";
import { Solvers } from "./work/solvers.js";
import { Solving } from "./work/solving.js";

const LOAD_FAULTS = {
  download: "The solver could not be downloaded. Check the connection, and try again.",
  unsupported: "This page needs a browser with WebAssembly SIMD.",
};

function start(): void {
  const [session, solvers] = [new Session(), new Solvers()];
  // The work listens first, so that panels draw it as it is after each change.
  const [solving, reviewing] = [new Solving(session, solvers), new Reviewing(session, solvers)];
  const board = new BoardPanel(session);
  listenForGestures(session, board, new ArrangePanel(session, board));
  showAdvice(session, board, new Hinting(session, solvers, solving), solving);
  showLine(session);
  showNotices(session);
  showGames(session, board);
  showTables(session, solvers, solving);
  offerPastingBoards(session, board);
  offerPastingMoves(session, board);
  new PlaybackPanel(session);
  new SetupPanel(session, board);
  new SolvePanel(session, solving, board);
  new ReviewPanel(session, reviewing, board);
  new EstimatePanel(session, solvers);
  new PicturePanel(board);
  [part("loading").hidden, part("page").hidden] = [true, false];
  session.changed.send();
  board.element.focus({ preventScroll: true, focusVisible: false });
}

try {
  await loadBoards();
  start();
} catch (error) {
  const fault = error instanceof LoadError ? LOAD_FAULTS[error.reason] : sentence(error);
  say("loading-text", fault);
  part("loading").className = "warning";
  button("retry", () => location.reload()).hidden = false;
}
