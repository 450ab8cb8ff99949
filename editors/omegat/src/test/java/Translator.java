import java.awt.Component;
import java.awt.Container;
import java.awt.KeyboardFocusManager;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Window;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.imageio.ImageIO;
import javax.swing.JList;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;
import org.omegat.Main;
import org.omegat.core.Core;
import org.omegat.gui.editor.EditorTextArea3;
import org.omegat.gui.editor.autocompleter.AutoCompleterItem;

/** Works in a real OmegaT as a person would: by keys, by the mouse, and by what it shows. */
final class Translator {
  /** Every wait is for a condition, so this is only ever used up by a failure. */
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(90);

  /** The pixels around a pane. */
  private static final int FRAME = 4;

  private final JTextComponent editor;
  private final JTextComponent pane;

  /** Starts OmegaT in this process, on a project. */
  Translator(String project) throws Exception {
    Main.main(new String[] {project});
    await("the project", () -> Core.getEditor().getCurrentEntry() != null, open -> open);
    editor = onSwing(() -> find(EditorTextArea3.class, any -> true));
    pane = onSwing(() -> find(JTextComponent.class, text -> "motjuste".equals(text.getName())));
    onSwing(
        () -> {
          Window main = Core.getMainWindow().getApplicationFrame();
          main.setBounds(0, 0, 1200, 600);
          Arrays.stream(Window.getWindows()).filter(w -> w != main).forEach(Window::dispose);
          return null;
        });
  }

  /** Looks at something on Swing's thread until it is as expected. */
  static <T> void await(String what, Callable<T> look, Predicate<T> expected) throws Exception {
    long start = System.nanoTime();
    for (T seen = onSwing(look); seen == null || !expected.test(seen); seen = onSwing(look)) {
      if (System.nanoTime() - start > PATIENCE) {
        throw new AssertionError("waited for " + what + ", and saw: " + seen);
      }
      TimeUnit.MILLISECONDS.sleep(100);
    }
    System.out.println("ok: " + what);
  }

  static <T> T onSwing(Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    SwingUtilities.invokeLater(task);
    return task.get(PATIENCE, TimeUnit.NANOSECONDS);
  }

  void goTo(int segment) {
    SwingUtilities.invokeLater(() -> Core.getEditor().gotoEntry(segment));
  }

  /** Types over the current translation. */
  void retype(String text) {
    SwingUtilities.invokeLater(() -> Core.getEditor().replaceEditText(""));
    for (char letter : text.toCharArray()) {
      key(KeyEvent.KEY_TYPED, KeyEvent.VK_UNDEFINED, letter);
    }
  }

  void pressEnter() {
    key(KeyEvent.KEY_PRESSED, KeyEvent.VK_ENTER, KeyEvent.CHAR_UNDEFINED);
  }

  /** Sends a key straight to the editor: without a window manager, nothing has the focus. */
  private void key(int kind, int code, char letter) {
    SwingUtilities.invokeLater(
        () ->
            KeyboardFocusManager.getCurrentKeyboardFocusManager()
                .redispatchEvent(editor, new KeyEvent(editor, kind, 0, 0, code, letter)));
  }

  void clickInPane(String word) throws Exception {
    onSwing(
        () -> {
          pane.dispatchEvent(mouse(MouseEvent.MOUSE_CLICKED, pane, word));
          return null;
        });
  }

  String tooltip(String words) throws BadLocationException {
    return editor.getToolTipText(mouse(MouseEvent.MOUSE_MOVED, editor, words));
  }

  String pane() {
    return pane.isShowing() ? pane.getText() : null;
  }

  String translation() {
    return Core.getEditor().getCurrentTranslation();
  }

  /** The items of the open auto-completer. */
  List<String> completions() {
    List<String> items = new ArrayList<>();
    JList<?> list =
        find(JList.class, l -> l.isShowing() && l.getSelectedValue() instanceof AutoCompleterItem);
    for (int i = 0; list != null && i < list.getModel().getSize(); i++) {
      items.add(((AutoCompleterItem) list.getModel().getElementAt(i)).payload);
    }
    return items;
  }

  /** Takes a picture of the editor and our pane under it. */
  void photograph(File picture) throws Exception {
    Robot robot = new Robot();
    robot.waitForIdle();
    Container scroller = SwingUtilities.getAncestorOfClass(JScrollPane.class, pane);
    Point corner = onSwing(scroller::getLocationOnScreen);
    corner.translate(scroller.getWidth() + FRAME, scroller.getHeight() + FRAME);
    ImageIO.write(robot.createScreenCapture(new Rectangle(corner.x, corner.y)), "png", picture);
  }

  /** An event on the second letter of some words. */
  private static MouseEvent mouse(int kind, JTextComponent text, String words)
      throws BadLocationException {
    String all = text.getDocument().getText(0, text.getDocument().getLength());
    Rectangle place = text.modelToView2D(all.indexOf(words) + 1).getBounds();
    return new MouseEvent(text, kind, 0, 0, place.x, place.y + place.height / 2, 1, false);
  }

  private static <T> T find(Class<T> kind, Predicate<T> wanted) {
    List<Component> found = new ArrayList<>(Arrays.asList(Window.getWindows()));
    for (int i = 0; i < found.size(); i++) {
      if (found.get(i) instanceof Container) {
        found.addAll(Arrays.asList(((Container) found.get(i)).getComponents()));
      }
    }
    return found.stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .filter(wanted)
        .findFirst()
        .orElse(null);
  }
}
