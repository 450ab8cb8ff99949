package motjuste.omegat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vlsolutions.swing.docking.Dockable;
import com.vlsolutions.swing.docking.DockableState;
import com.vlsolutions.swing.docking.DockingConstants;
import com.vlsolutions.swing.docking.DockingDesktop;
import java.awt.Component;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.gui.main.DockableScrollPane;
import org.omegat.gui.main.MainWindowUI;
import org.omegat.util.StaticUtils;

/** Finds our pane its place in OmegaT's window: where the user left it, or under the editor. */
final class Dock {
  private static final String KEY = "MOTJUSTE";
  private static final double EDITOR_SHARE = 0.65;

  private Dock() {}

  /** Call this before OmegaT reads the saved layout, which it drops if a pane there is unknown. */
  static void add(Component content) {
    Dockable pane = new DockableScrollPane(KEY, "motjuste", content, true);
    for (Component part :
        Core.getMainWindow().getApplicationFrame().getContentPane().getComponents()) {
      if (part instanceof DockingDesktop) {
        DockingDesktop desktop = (DockingDesktop) part;
        if (isInSavedLayout()) {
          desktop.registerDockable(pane);
        } else {
          SwingUtilities.invokeLater(() -> putUnderEditor(desktop, pane));
        }
      }
    }
  }

  private static boolean isInSavedLayout() {
    try {
      Path layout = Paths.get(StaticUtils.getConfigDir(), MainWindowUI.UI_LAYOUT_FILE);
      return new String(Files.readAllBytes(layout), UTF_8).contains('"' + KEY + '"');
    } catch (IOException noneYet) {
      return false;
    }
  }

  private static void putUnderEditor(DockingDesktop desktop, Dockable pane) {
    for (DockableState other : desktop.getDockables()) {
      if (other.isDocked() && other.getDockable().getDockKey().getKey().equals("EDITOR")) {
        desktop.split(other.getDockable(), pane, DockingConstants.SPLIT_BOTTOM, EDITOR_SHARE);
        return;
      }
    }
    desktop.addDockable(pane);
  }
}
