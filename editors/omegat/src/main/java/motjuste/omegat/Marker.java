package motjuste.omegat;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.editor.UnderlineFactory;
import org.omegat.gui.editor.mark.IMarker;
import org.omegat.gui.editor.mark.Mark;

/**
 * Underlines the current segment's ambiguous terms and findings, with tooltips. OmegaT asks for
 * marks on Swing's thread after every key, so they come from the latest answer, without waiting.
 */
public final class Marker implements IMarker {
  private static final int CANDIDATES_IN_TOOLTIP = 4;

  // Static, because OmegaT makes the instance.
  private static volatile Answer answer;
  private static volatile Runnable onEdit = () -> {};

  /** Names what to run when a segment is entered or its translation changes. */
  static void onEdit(Runnable listener) {
    onEdit = listener;
  }

  static void show(Answer latest) {
    answer = latest;
    Core.getEditor().remarkOneMarker(Marker.class.getName());
  }

  @Override
  public List<Mark> getMarksForEntry(
      SourceTextEntry entry, String source, String translation, boolean isActive) {
    if (!isActive) {
      return null;
    }
    onEdit.run();
    Answer latest = answer;
    if (latest == null || latest.question.entry != entry) {
      return null;
    }
    List<Mark> marks = new ArrayList<>();
    for (Answer.Term term : latest.terms) {
      if (term.needsThought()) {
        marks.add(mark(Mark.ENTRY_PART.SOURCE, term.start, term.end, Pane.ACCENT, tooltip(term)));
      }
    }
    for (Answer.Finding finding : latest.findings) {
      boolean inSource = finding.side.equals("source");
      if (finding.isFault() && (inSource || latest.question.translation.equals(translation))) {
        Mark.ENTRY_PART part = inSource ? Mark.ENTRY_PART.SOURCE : Mark.ENTRY_PART.TRANSLATION;
        Color color = Pane.colorOf(finding);
        marks.add(mark(part, finding.start, finding.end, color, escape(finding.message)));
      }
    }
    return marks;
  }

  private static Mark mark(Mark.ENTRY_PART part, int start, int end, Color color, String html) {
    Mark mark = new Mark(part, start, end);
    mark.painter = new UnderlineFactory.WaveUnderline(color);
    mark.toolTipText = html;
    return mark;
  }

  private static String tooltip(Answer.Term term) {
    Answer.Candidate best = term.candidates.get(0);
    List<String> lines = new ArrayList<>();
    lines.add("<b>" + escape(term.term + " → " + best.text) + "</b>");
    term.candidates.stream()
        .limit(CANDIDATES_IN_TOOLTIP)
        .forEach(c -> lines.add(escape(c.percent() + " " + c.text + " (" + c.basis() + ")")));
    lines.add(escape(term.reason));
    return String.join("<br>", lines);
  }

  /** OmegaT reads tooltips as HTML. */
  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
