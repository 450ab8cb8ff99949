// How a candidate is put into words, in the panel and in the look-up list alike.

import type { Candidate } from "./protocol";

export function percent(probability: number): string {
  return probability < 0.005 ? "<1%" : `${Math.round(probability * 100)}%`;
}

export function times(count: number): string {
  return count === 1 ? "once" : `${count.toLocaleString()} times`;
}

/** Says what a candidate rests on: "212 times", "glossary", "guess via Wagen". */
export function basis({ origin, count, synonyms }: Candidate): string {
  if (origin === "memory" && count) {
    return times(count);
  }
  const name = origin === "document" ? "this document" : origin;
  return synonyms?.length ? `${name} via ${synonyms.join(", ")}` : name;
}
