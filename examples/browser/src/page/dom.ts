// Building elements. Strings only ever become text, so nobody's name or chat can become markup.

export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

/** An element from a tag with its classes, such as `button.primary`. */
export function h(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return build("http://www.w3.org/1999/xhtml", tag, attributes, children) as HTMLElement;
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return build("http://www.w3.org/2000/svg", tag, attributes, children) as SVGElement;
}

/** Replaces an element's children. The keyboard's focus stays on a control of the same name. */
export function fill(parent: Element, ...children: Child[]): void {
  const nameOf = (control: Element | null) => control?.ariaLabel ?? control?.textContent;
  const focused = parent.contains(document.activeElement) && nameOf(document.activeElement);
  parent.replaceChildren(...nodes(children));
  if (focused) [...parent.querySelectorAll("button")].find((b) => nameOf(b) === focused)?.focus();
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** With a capital and a full stop, which a refusal or a plug-in's event may lack. */
export function sentence(text: string): string {
  return capital(text).replace(/[^.!?…]$/, "$&.");
}

export function count(number: number, thing: string): string {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

function build(space: string, tag: string, attributes: Attributes, children: Child[]): Element {
  const [name = "", ...classes] = tag.split(".");
  const element = document.createElementNS(space, name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice(2), value as EventListener);
    else if (value !== false && value !== undefined) element.setAttribute(key, String(value));
  }
  element.append(...nodes(children));
  return element;
}

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodes(child) : child || []));
}
