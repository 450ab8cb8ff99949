package motjuste.omegat;

import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.events.IProjectEventListener;

/** Joins OmegaT's editor to the open project's session. It lives on Swing's thread. */
final class Desk implements IProjectEventListener, Session.Listener {
  private final Pane pane = new Pane();
  private final Completer completer = new Completer(this::askSoon);
  private Session session;

  Desk() {
    Core.getEditor().getAutoCompleter().addView(completer);
    Marker.onEdit(this::askSoon);
    CoreEvents.registerProjectChangeListener(this);
  }

  @Override
  public void onProjectChanged(PROJECT_CHANGE_TYPE change) {
    if (change == PROJECT_CHANGE_TYPE.LOAD || change == PROJECT_CHANGE_TYPE.CREATE) {
      close();
      session = new Session(Core.getProject().getProjectProperties(), this);
      askSoon();
    } else if (change == PROJECT_CHANGE_TYPE.CLOSE) {
      close();
    }
  }

  void close() {
    if (session != null) {
      session.close();
      session = null;
    }
    pane.clear();
  }

  @Override
  public void onAnswer(Answer answer) {
    if (isOpen() && answer.question.entry == Core.getEditor().getCurrentEntry()) {
      pane.show(answer);
      Marker.show(answer);
      completer.show(answer);
    }
  }

  @Override
  public void onDelay(String reason) {
    if (isOpen()) {
      pane.showDelay(reason);
    }
  }

  @Override
  public void onNotice(String message) {
    if (isOpen()) {
      pane.setNotice(message);
    }
  }

  /** Asks about the current segment, once OmegaT has finished what it is doing to it. */
  private void askSoon() {
    SwingUtilities.invokeLater(this::ask);
  }

  private void ask() {
    SourceTextEntry entry = isOpen() ? Core.getEditor().getCurrentEntry() : null;
    String translation = entry == null ? null : Core.getEditor().getCurrentTranslation();
    if (translation != null) {
      int cursor = Math.min(completer.cursor(), translation.length());
      session.ask(new Question(Core.getProject(), entry, translation, cursor));
    }
  }

  private boolean isOpen() {
    return session != null && Core.getProject().isProjectLoaded();
  }
}
