// The side panel's page. It draws what the extension sends, and reports clicks.

import type { Segment, Status, ToPanel } from "../src/protocol";
import { concordance, searchBox, showUsages } from "./concordance";
import { element, send } from "./dom";
import { drawSegment } from "./segment";

const current = element("main", {});
document.body.append(current, concordance);

/** What `current` shows. Drawing the same again would lose the focus and any click in progress. */
let drawn = "";
let source = "";

function draw(status: Status | undefined, segment: Segment | null): HTMLElement[] {
  const note = (text: string) => element("p", { className: "aside" }, text);
  if (!status) {
    return [
      note("Open a translation, such as a PO or XLIFF file, to see each segment's terms and matches here."),
      element("button", { className: "action", onclick: () => send({ type: "openDemo" }) }, "Open the Demo"),
    ];
  }
  return [
    ...(status.ready ? [] : [note("Learning from your files…")]),
    ...(segment ? drawSegment(segment) : [note("Put the cursor in a segment.")]),
  ];
}

window.addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  switch (data.type) {
    case "segment": {
      const { status, segment } = data;
      const content = JSON.stringify([status?.ready, segment?.source, segment?.terms, segment?.matches]);
      if (content !== drawn) {
        drawn = content;
        current.replaceChildren(...draw(status, segment));
      }
      // A search scrolls the panel down; the next segment brings it back.
      if (segment && segment.source !== source) {
        source = segment.source;
        window.scrollTo({ top: 0 });
      }
      break;
    }
    case "concordance":
      showUsages(data.text, data.side, data.usages);
      break;
    case "focusSearch":
      searchBox.select();
  }
});
send({ type: "ready" });
