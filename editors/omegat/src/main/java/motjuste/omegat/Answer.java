package motjuste.omegat;

import java.util.Collections;
import java.util.List;

/** The answer to {@code motjuste/segment}. Offsets count UTF-16 units, as Java does. */
final class Answer {
  transient Question question;
  List<Term> terms = Collections.emptyList();
  List<Completion> completions = Collections.emptyList();
  List<Finding> findings = Collections.emptyList();

  /** A word or phrase of the source, with its translations, best first. */
  static final class Term {
    String term;
    int start;
    int end;
    boolean ambiguous;
    String reason = "";
    List<Candidate> candidates;

    /** Whether the translator might go wrong here, or has a reason to leave the usual word. */
    boolean needsThought() {
      return !candidates.isEmpty() && (ambiguous || !reason.isEmpty() && !candidates.get(0).usual);
    }
  }

  /** One translation of a term. */
  static final class Candidate {
    String text;
    double probability;
    String origin;
    int count;
    boolean usual;
    List<String> synonyms = Collections.emptyList();

    String percent() {
      return Math.round(100 * probability) + "%";
    }

    /** What it rests on: "212 times", "glossary", "guess via Wagen". */
    String basis() {
      if (origin.equals("memory") && count > 0) {
        return count == 1 ? "once" : count + " times";
      }
      return synonyms.isEmpty() ? origin : origin + " via " + String.join(", ", synonyms);
    }
  }

  /** Text to put in place of a part of the translation. */
  static final class Completion {
    String text;
    int start;
    String origin;
  }

  /** Something in the source or the translation that the translator should look at. */
  static final class Finding {
    String code;
    String severity;
    String message;
    String side;
    int start;
    int end;

    /** Whether it says more than the ranking of an ambiguous term, which is shown anyway. */
    boolean isFault() {
      return !code.equals("ambiguous-term");
    }
  }
}
