// The player's own picture on the tiles. It is scaled here and stored here, and sent nowhere.

import { button, input, part, say, setVariables } from "../dom.js";
import { changeSettings, type Settings, settings } from "../storage/settings.js";
import type { BoardPanel } from "./board.js";

/** Enough for a large board, and little enough to store beside the games. */
const [MOST_PIXELS, QUALITY] = [1200, 0.8];

async function decoded(address: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}

async function scaled(file: File): Promise<string> {
  const address = URL.createObjectURL(file);
  const image = await decoded(address).finally(() => URL.revokeObjectURL(address));
  const scale = MOST_PIXELS / Math.max(image.naturalWidth, image.naturalHeight);
  const width = Math.ceil(image.naturalWidth * scale);
  const height = Math.ceil(image.naturalHeight * scale);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("there is no canvas");
  // JPEG would make what is transparent black.
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", QUALITY);
}

export class PicturePanel {
  /** One rule serves all tiles, so the picture's long address is held once. */
  private readonly sheet = new CSSStyleSheet();

  constructor(private readonly board: BoardPanel) {
    document.adoptedStyleSheets = [this.sheet];
    const [chooser, numbers] = [input("picture-file"), input("numbers")];
    button("choose-picture", () => chooser.click());
    button("remove-picture", () => this.change({ picture: undefined }));
    numbers.addEventListener("change", () => void this.change({ hidesNumbers: !numbers.checked }));
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) void this.take(file).finally(() => (chooser.value = ""));
    });
    void this.draw();
  }

  private async take(file: File): Promise<void> {
    try {
      await this.change({ picture: await scaled(file) });
      this.board.present();
    } catch {
      say("picture-fault", `${file.name} is not a picture that this browser can read.`);
    }
  }

  private async change(change: Settings): Promise<void> {
    const isKept = changeSettings(change);
    say(
      "picture-fault",
      isKept ? "" : "The browser refused to store this, so it lasts for this visit.",
    );
    await this.draw();
  }

  private async draw(): Promise<void> {
    const [{ picture, hidesNumbers = false }, { element }] = [settings, this.board];
    const image = picture ? await decoded(picture).catch(() => undefined) : undefined;
    if (picture !== settings.picture) return;
    const rule = `#board.pictured .tile { background-image: url(${JSON.stringify(picture)}) }`;
    this.sheet.replaceSync(image ? rule : "");
    if (image) setVariables(element, { aspect: image.naturalWidth / image.naturalHeight });
    element.classList.toggle("pictured", !!image);
    element.classList.toggle("unnumbered", !!image && hidesNumbers);
    input("numbers").checked = !hidesNumbers;
    part("numbers-label").hidden = part("remove-picture").hidden = !image;
  }
}
