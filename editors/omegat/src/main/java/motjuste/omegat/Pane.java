package motjuste.omegat;

import java.awt.Color;
import java.awt.Insets;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Comparator;
import javax.swing.JTextPane;
import javax.swing.text.AttributeSet;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultCaret;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyledDocument;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;

/** The pane that lists the segment's ranked terms and findings. A click inserts a translation. */
final class Pane {
  // These read well on light and dark backgrounds.
  static final Color ACCENT = new Color(0x3584e4);
  private static final Color ERROR = new Color(0xe0383e);
  private static final Color WARNING = new Color(0xc27400);
  private static final Color ASIDE = new Color(0x7d7d7d);

  private static final int CANDIDATES_SHOWN = 3;

  /** The attribute that holds the text which a click inserts. */
  private static final String INSERTS = "motjuste.inserts";

  private final JTextPane text = new JTextPane();
  private String notice = "";

  Pane() {
    text.setName("motjuste");
    text.setEditable(false);
    text.setFocusable(false);
    text.setMargin(new Insets(6, 8, 6, 8));
    ((DefaultCaret) text.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    text.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent click) {
            insertAt(text.viewToModel(click.getPoint()));
          }
        });
    text.setFont(Core.getMainWindow().getApplicationFont());
    CoreEvents.registerFontChangedEventListener(text::setFont);
    Dock.add(text);
  }

  static Color colorOf(Answer.Finding finding) {
    if (finding.severity.equals("error")) {
      return ERROR;
    }
    return finding.severity.equals("warning") ? WARNING : ASIDE;
  }

  void clear() {
    notice = "";
    text.setText("");
  }

  /** Sets a message that stays at the foot of the pane until the project is closed. */
  void setNotice(String message) {
    notice = message;
    append("\n" + notice, colored(WARNING));
  }

  void showDelay(String reason) {
    text.setText("");
    append(reason + "\n", colored(ASIDE));
    append(notice, colored(WARNING));
  }

  void show(Answer answer) {
    text.setText("");
    answer.terms.stream()
        .filter(term -> !term.candidates.isEmpty())
        .sorted(Comparator.comparing(term -> !term.needsThought()))
        .forEach(this::appendTerm);
    // Findings come and go with each key, so they stand below what is clicked on.
    answer.findings.stream()
        .filter(Answer.Finding::isFault)
        .forEach(finding -> append(finding.message + "\n", colored(colorOf(finding))));
    append(notice, colored(WARNING));
  }

  private void appendTerm(Answer.Term term) {
    SimpleAttributeSet bold = new SimpleAttributeSet();
    StyleConstants.setBold(bold, true);
    append(term.term, bold);
    append("   " + term.reason + "\n", colored(ACCENT));
    term.candidates.stream().limit(CANDIDATES_SHOWN).forEach(this::appendCandidate);
  }

  private void appendCandidate(Answer.Candidate candidate) {
    SimpleAttributeSet inserts = new SimpleAttributeSet();
    inserts.addAttribute(INSERTS, candidate.text);
    SimpleAttributeSet bar = new SimpleAttributeSet(inserts);
    StyleConstants.setIcon(bar, new Bar(candidate.probability, text.getFont().getSize()));
    append(" ", bar);
    append("  " + candidate.text + " ", inserts);
    append(" " + candidate.percent() + " · " + candidate.basis() + "\n", colored(ASIDE));
  }

  private void insertAt(int offset) {
    AttributeSet style = text.getStyledDocument().getCharacterElement(offset).getAttributes();
    if (style.isDefined(INSERTS)) {
      Core.getEditor().insertText((String) style.getAttribute(INSERTS));
      Core.getEditor().requestFocus();
    }
  }

  private void append(String part, AttributeSet style) {
    StyledDocument document = text.getStyledDocument();
    try {
      document.insertString(document.getLength(), part, style);
    } catch (BadLocationException e) {
      throw new IllegalStateException("the end of a document is always a valid place", e);
    }
  }

  private static AttributeSet colored(Color color) {
    SimpleAttributeSet style = new SimpleAttributeSet();
    StyleConstants.setForeground(style, color);
    return style;
  }
}
