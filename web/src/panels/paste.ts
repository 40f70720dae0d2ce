// The dialog that takes pasted text.

import { byId, part } from "../dom.js";
import { sentence } from "../words.js";

/** If `take` throws, the dialog stays open with the text and says why. */
export function askForText(title: string, help: string, take: (text: string) => void): void {
  const dialog = byId("paste-dialog", HTMLDialogElement);
  const text = byId("paste-text", HTMLTextAreaElement);
  part("paste-title").textContent = title;
  part("paste-help").textContent = help;
  part("paste-fault").textContent = text.value = "";
  part("paste-cancel").onclick = (): void => {
    dialog.close();
  };
  part("paste-take").onclick = (): void => {
    try {
      take(text.value);
      dialog.close();
    } catch (error) {
      part("paste-fault").textContent = sentence(error);
    }
  };
  dialog.showModal();
}
