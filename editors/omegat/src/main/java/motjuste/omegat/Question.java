package motjuste.omegat;

import java.util.ArrayList;
import java.util.List;
import org.omegat.core.data.IProject;
import org.omegat.core.data.SourceTextEntry;

/** The parameters of {@code motjuste/segment}: the segment being translated, and its context. */
final class Question {
  /** Triggers lie a few sentences back, but the document's earlier choices count from further. */
  private static final int CONTEXT_SEGMENTS = 40;

  final transient SourceTextEntry entry;
  final String text;
  final String translation;
  final int cursor;
  final List<Earlier> before = new ArrayList<>();

  /** A preceding segment. Its translation is null if it has none. */
  static final class Earlier {
    String text;
    String translation;
  }

  Question(IProject project, SourceTextEntry entry, String translation, int cursor) {
    this.entry = entry;
    this.text = entry.getSrcText();
    this.translation = translation;
    this.cursor = cursor;

    // Entries are numbered from 1 across the project. Another file is no context.
    int index = entry.entryNum() - 1;
    int first = Math.max(0, index - CONTEXT_SEGMENTS);
    for (SourceTextEntry other : project.getAllEntries().subList(first, index)) {
      if (other.getKey().file.equals(entry.getKey().file)) {
        Earlier earlier = new Earlier();
        earlier.text = other.getSrcText();
        earlier.translation = project.getTranslationInfo(other).translation;
        before.add(earlier);
      }
    }
  }

  /** The translation up to the cursor. */
  String typed() {
    return translation.substring(0, cursor);
  }

  boolean repeats(Question other) {
    return other != null
        && entry == other.entry
        && cursor == other.cursor
        && translation.equals(other.translation);
  }
}
