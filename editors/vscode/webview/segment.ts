// Draws the segment under the cursor: its source, fuzzy matches and terms.

import type { Candidate, Match, Segment, Term } from "../src/protocol";
import { basis, percent } from "../src/wording";
import { aside, element, inserter, origin, passage } from "./dom";

/** More than this many of any would push the rest of the panel out of sight. */
const shown = { matches: 3, candidates: 3 };

/** A rarer translation than this is mostly a slip of the aligner. */
const leastProbability = 0.03;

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
    ...section("Terms", [...doubtful, ...known].filter(isFirstOfItsKind).map(drawTerm)),
  ];
}

/** Whether the translator might go wrong, or there is a reason for another translation than the usual one. */
function needsThought({ ambiguous, reason, candidates }: Term): boolean {
  return ambiguous || (reason !== "" && !candidates[0]?.usual);
}

/** A term that recurs with the same best translation is listed once. */
function isFirstOfItsKind({ term, candidates }: Term, i: number, all: Term[]): boolean {
  return i === all.findIndex((other) => other.term === term && other.candidates[0]?.text === candidates[0]?.text);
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

function drawTerm({ term, candidates, reason }: Term): HTMLElement {
  const [best] = candidates;
  const likely = candidates.filter((c) => c === best || c.usual === true || c.probability >= leastProbability);
  return element(
    "div",
    { className: "term" },
    element("h3", { dir: "auto" }, term),
    ...likely.slice(0, shown.candidates).map(drawCandidate),
    reason !== "" && element("p", { className: "reason" }, reason),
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
