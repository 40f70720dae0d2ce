// Text reaches the page only through `textContent` and `append`, so it is never read as markup.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);

export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);

/** Leaves a text that is there already, which a screen reader would otherwise say again. */
export function say(id: string, text: string): void {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** Gives a function that draws only when one of its arguments is not what it was the time before. */
export function whenChanged<Given extends unknown[]>(
  draw: (...given: Given) => void,
): (...given: Given) => void {
  let drawn: Given | undefined;
  return (...given) => {
    if (drawn?.length === given.length && drawn.every((own, nth) => own === given[nth])) return;
    drawn = given;
    draw(...given);
  };
}

export function menu(id: string, choose: (value: string) => void): HTMLSelectElement {
  const found = byId(id, HTMLSelectElement);
  found.addEventListener("change", () => choose(found.value));
  return found;
}

export function button(id: string, act: () => unknown): HTMLButtonElement {
  const found = byId(id, HTMLButtonElement);
  found.addEventListener("click", () => void act());
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function setVariables(element: HTMLElement, values: Record<string, number>): void {
  for (const [name, value] of Object.entries(values))
    element.style.setProperty(`--${name}`, String(value));
}

/** Unlike `disabled`, this leaves a button with the keyboard's focus. Its action has to check too. */
export function enable(element: HTMLElement, isEnabled: boolean): void {
  element.ariaDisabled = String(!isEnabled);
}

/** Makes a button copy some text, and say for a moment whether it did. */
export function copyButton(id: string, text: () => string): HTMLButtonElement {
  const label = part(id).textContent;
  const copier = button(id, async () => {
    try {
      await navigator.clipboard.writeText(text());
      copier.textContent = "Copied";
    } catch {
      copier.textContent = "Not allowed";
    }
    setTimeout(() => (copier.textContent = label), 1500);
  });
  return copier;
}
