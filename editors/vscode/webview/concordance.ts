// The concordance: a search box, and the uses that it found, grouped by translation.

import type { Side, Usage } from "../src/protocol";
import { times } from "../src/wording";
import { aside, element, inserter, origin, passage, send } from "./dom";

export const searchBox = element("input", {
  type: "search",
  placeholder: "Search your memory",
  ariaLabel: "Concordance",
});
const sides = element(
  "select",
  { ariaLabel: "Side to search", onchange: search },
  element("option", { value: "source" }, "Source"),
  element("option", { value: "target" }, "Target"),
);
const results = element("div", { ariaLive: "polite" });

export const concordance = element(
  "section",
  {},
  element("h2", {}, "Concordance"),
  element("form", { onsubmit: search }, searchBox, sides),
  results,
);

function search(event: Event): void {
  event.preventDefault();
  send({ type: "search", text: searchBox.value.trim(), side: sides.value as Side });
}

export function showUsages(text: string, side: Side, usages: Usage[]): void {
  searchBox.value = text;
  sides.value = side;
  results.replaceChildren(...usages.map((usage) => drawUsage(usage, side === "source" ? usage.translation : text)));
  if (text && !usages.length) {
    results.append(element("p", { className: "aside" }, `“${text}” is not in your memory.`));
  }
  concordance.scrollIntoView();
}

function drawUsage({ translation, count, examples }: Usage, toInsert: string): HTMLElement {
  return element(
    "div",
    { className: "usage" },
    translation
      ? inserter("heading", toInsert, false, element("b", { dir: "auto" }, translation), aside(times(count)))
      : element("div", { className: "heading" }, "Other uses", aside(times(count))),
    ...examples.map((example) =>
      element(
        "div",
        { className: "example" },
        passage("diff", example.source, [example.sourceRange]),
        passage("target", example.target, [example.targetRange]),
        origin(example.origin, example.line ? `:${example.line}` : ""),
      ),
    ),
  );
}
