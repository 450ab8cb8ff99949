package motjuste.omegat;

import java.util.ArrayList;
import java.util.List;
import org.omegat.core.Core;
import org.omegat.gui.editor.autocompleter.AutoCompleterItem;
import org.omegat.gui.editor.autocompleter.AutoCompleterListView;

/**
 * Our page of OmegaT's auto-completer. OmegaT asks on Swing's thread, so the list is what still
 * fits of the latest answer, and it is drawn again when the next one arrives.
 */
final class Completer extends AutoCompleterListView {
  private final Runnable onTyping;
  private Answer answer;

  /** The text before the cursor when OmegaT last asked for a list that had to wait. */
  private String awaited;

  Completer(Runnable onTyping) {
    super("motjuste");
    this.onTyping = onTyping;
  }

  /** The cursor's offset in the translation. */
  int cursor() {
    return getLeadingText().length();
  }

  void show(Answer latest) {
    answer = latest;
    if (latest.question.typed().equals(awaited) && getLeadingText().equals(awaited)) {
      awaited = null;
      completer.textDidChange();
    }
  }

  @Override
  public List<AutoCompleterItem> computeListData(String typed, boolean unasked) {
    List<AutoCompleterItem> items = new ArrayList<>();
    boolean known = answer != null && answer.question.entry == Core.getEditor().getCurrentEntry();
    boolean fresh = known && answer.question.typed().equals(typed);
    if (!fresh) {
      awaited = typed;
      onTyping.run();
    }
    if (!known || !typed.startsWith(answer.question.typed()) || unasked && typed.isEmpty()) {
      return items;
    }
    for (Answer.Completion completion : answer.completions) {
      String replaced = typed.substring(Math.min(completion.start, typed.length()));
      // An open list takes the Enter key, so it must not offer what is already there.
      if (!completion.text.equals(replaced) && (fresh || completion.text.startsWith(replaced))) {
        String[] extras = {completion.origin};
        items.add(new AutoCompleterItem(completion.text, extras, replaced.length()));
      }
    }
    return items;
  }

  @Override
  public String itemToString(AutoCompleterItem item) {
    // The leading space keeps Swing from reading a text that starts with <html> as markup.
    return " " + item.payload + "   (" + item.extras[0] + ")";
  }
}
