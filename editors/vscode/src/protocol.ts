// The answers to motjuste's own requests. Offsets count UTF-16 units of plain text, as JavaScript does.

export interface Languages {
  source: string;
  target: string;
}

/** The answer to `motjuste/status`. A file that is no translation has no languages. */
export interface Status {
  ready: boolean;
  languages?: Languages;
  units: number;
  learning?: { stage: string; done: number; total: number };
  progress?: { total: number; translated: number; review: number; untranslated: number };
}

export interface Candidate {
  text: string;
  probability: number;
  origin: "glossary" | "memory" | "document" | "dictionary" | "synonym" | "guess";
  count?: number;
  usual?: boolean;
  synonyms?: string[];
  note?: string;
}

/** The answer to `motjuste/lookup` and `motjuste/translations`. */
export interface Ranking {
  term: string;
  candidates: Candidate[];
}

export interface Term extends Ranking {
  start: number;
  end: number;
  ambiguous: boolean;
  reason: string;
}

export interface Match {
  source: string;
  target: string;
  score: number;
  origin: string;
  date?: string;
  /** The target, with the differences that are certain carried over. */
  repaired?: string;
  diff: { op: "same" | "removed" | "added"; text: string }[];
}

/** The answer to `motjuste/segment`. */
export interface Segment {
  source: string;
  translation: string;
  terms: Term[];
  matches: Match[];
}

export type Span = [start: number, end: number];

/** One group in the answer to `motjuste/concordance`. */
export interface Usage {
  /** Empty for the uses whose translation could not be told. */
  translation: string;
  count: number;
  examples: { source: string; target: string; sourceRange: Span; targetRange: Span; origin: string; line: number }[];
}

export type Side = "source" | "target";

/** What the extension tells the panel. */
export type ToPanel =
  | { type: "segment"; status: Status | undefined; segment: Segment | null }
  | { type: "concordance"; text: string; side: Side; usages: Usage[] }
  | { type: "focusSearch" };

/** What the panel asks of the extension. */
export type FromPanel =
  | { type: "ready" }
  | { type: "insert"; text: string; replace: boolean }
  | { type: "search"; text: string; side: Side }
  | { type: "openDemo" };
