// Draws the segment under the cursor: its source, fuzzy matches and terms.

import type { Candidate, Match, Segment, Term } from "../src/protocol";
import { basis, percent, whereabouts } from "../src/wording";
import { aside, element, inserter, origin, passage } from "./dom";

/** More than this many of any would push the rest of the panel out of sight. */
const shown = { matches: 3, candidates: 3, triggers: 2 };

/** CAT tools' usual threshold. Below it, only the best match is shown. */
const goodScore = 70;

export function drawSegment({ source, terms, matches }: Segment): HTMLElement[] {
  const known = terms.filter((term) => term.candidates.length > 0);
  const doubtful = known.filter(needsThought);
  const useful = matches.filter((match, i) => i === 0 || match.score >= goodScore);
  return [
    passage(
      "source",
      source,
      doubtful.map((term) => [term.start, term.end]),
    ),
    ...section("Matches", useful.slice(0, shown.matches).map(drawMatch)),
    ...section("Terms", [...doubtful, ...known.filter((term) => !needsThought(term))].map(drawTerm)),
  ];
}

function needsThought(term: Term): boolean {
  return term.ambiguous || Boolean(term.candidates[0]?.triggers.length);
}

function section(title: string, items: HTMLElement[]): HTMLElement[] {
  return items.length ? [element("section", {}, element("h2", {}, title), ...items)] : [];
}

function drawMatch(match: Match): HTMLElement {
  const tags = { same: "span", removed: "del", added: "ins" } as const;
  const target = match.repaired ?? match.target;
  return inserter(
    "match",
    target,
    true,
    element(
      "div",
      { className: "heading" },
      element("span", { className: match.score >= 100 ? "score exact" : "score" }, `${match.score}%`),
      match.repaired !== undefined && aside("repaired"),
      origin(match.origin, match.date ? ` · ${match.date}` : ""),
    ),
    element(
      "div",
      { className: "passage diff", dir: "auto" },
      ...match.diff.map(({ op, text }) => element(tags[op], {}, text)),
    ),
    passage("target", target),
  );
}

function drawTerm({ term, candidates }: Term): HTMLElement {
  const [best] = candidates;
  const reasons = (best?.triggers ?? [])
    .slice(0, shown.triggers)
    .flatMap((trigger, i) => [i ? "; and " : "Because of ", element("b", {}, trigger.text), whereabouts(trigger)]);
  return element(
    "div",
    { className: "term" },
    element("h3", { dir: "auto" }, term),
    ...candidates.slice(0, shown.candidates).map(drawCandidate),
    reasons.length > 0 && element("p", { className: "reason" }, ...reasons, "."),
    best?.note !== undefined && element("p", { className: "reason", dir: "auto" }, best.note),
  );
}

function drawCandidate(candidate: Candidate): HTMLElement {
  const fill = element("span", {});
  fill.style.width = `${100 * candidate.probability}%`;
  return inserter(
    `candidate ${candidate.origin}`,
    candidate.text,
    false,
    element("span", { className: "bar" }, fill),
    element("span", { className: "percent" }, percent(candidate.probability)),
    element("span", { className: "text", dir: "auto" }, candidate.text),
    aside(basis(candidate)),
  );
}
