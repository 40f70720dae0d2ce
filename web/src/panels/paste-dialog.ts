// A dialog that reads its text as it is typed, and shows the reading before anything is used.

import { button, byId, enable, make, part, say, setVariables } from "../dom.js";
import { sentence } from "../words.js";

/** Larger boards are too small to read there. */
const MOST_CELLS_DRAWN = 144;

export interface Preview {
  shown: (HTMLElement | undefined)[];
  use(): void;
}

export const paragraph = (text: string): HTMLElement => make("p", "", text);

export function figure(caption: string, tiles: number[], cols: number): HTMLElement | undefined {
  if (tiles.length > MOST_CELLS_DRAWN) return undefined;
  const cells = tiles.map((tile) => make("div", tile ? "" : "loose", tile ? String(tile) : ""));
  const grid = make("div", "grid", ...cells);
  setVariables(grid, { cols });
  return make("figure", "", make("figcaption", "", caption), grid);
}

/** The parts of the dialog have ids that start with `name`, and so has its button. `read` throws at a fault. */
export function offerPasting(name: string, read: (text: string) => Preview): void {
  const dialog = byId(`${name}-dialog`, HTMLDialogElement);
  const text = byId(`${name}-text`, HTMLTextAreaElement);
  let preview: Preview | undefined;

  const user = button(`${name}-use`, () => {
    if (!preview) return;
    dialog.close();
    dialog.querySelector("form")?.reset();
    preview.use();
  });

  function update(): void {
    let fault = "";
    try {
      preview = text.value.trim() ? read(text.value) : undefined;
    } catch (error) {
      [preview, fault] = [undefined, sentence(error)];
    }
    say(`${name}-fault`, fault);
    part(`${name}-preview`).replaceChildren(...(preview?.shown.flatMap((own) => own ?? []) ?? []));
    enable(user, !!preview);
  }

  dialog.addEventListener("input", update);
  dialog.addEventListener("submit", (event) => event.preventDefault());
  button(`${name}-cancel`, () => dialog.close());
  // A text that was not used is still there the next time.
  button(name, () => {
    update();
    dialog.showModal();
    text.select();
  });
}
