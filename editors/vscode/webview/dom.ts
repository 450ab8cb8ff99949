import type { FromPanel, Span } from "../src/protocol";

const extension = acquireVsCodeApi();

export function send(message: FromPanel): void {
  extension.postMessage(message);
}

type Child = Node | string | false | undefined;

/** Builds an element. Strings become text nodes, so a translator's text is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

/** A button that puts text into the translation: at the cursor, or in place of all of it. */
export function inserter(className: string, text: string, replace: boolean, ...children: Child[]): HTMLElement {
  const title = replace ? "Use as the translation" : `Insert “${text}”`;
  return element("button", { className, title, onclick: () => send({ type: "insert", text, replace }) }, ...children);
}

/** A line in either language, and either direction, with the given spans marked. */
export function passage(className: string, text: string, spans: Span[] = []): HTMLElement {
  const line = element("div", { className: `passage ${className}`, dir: "auto" });
  let at = 0;
  for (const [start, end] of spans) {
    if (start >= at && end > start) {
      line.append(text.slice(at, start), element("mark", {}, text.slice(start, end)));
      at = end;
    }
  }
  line.append(text.slice(at));
  return line;
}

export function aside(text: string): HTMLElement {
  return element("span", { className: "aside" }, text);
}

/** The name of the file that something comes from; its tooltip has the whole path. */
export function origin(path: string, suffix = ""): HTMLElement {
  return element("span", { className: "aside origin", title: path }, path.replace(/.*[\\/]/, "") + suffix);
}
