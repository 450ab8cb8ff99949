package motjuste.omegat;

import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.events.IApplicationEventListener;

/**
 * The OmegaT front end. It starts the motjuste program and shows its answers, and holds no language
 * logic. It uses only what OmegaT 3.6 and 6 have in common.
 */
public final class Plugin implements IApplicationEventListener {
  private Desk desk;

  private Plugin() {}

  /** OmegaT calls this before it builds its window. */
  public static void loadPlugins() {
    CoreEvents.registerApplicationEventListener(new Plugin());
    Core.registerMarkerClass(Marker.class);
  }

  /** OmegaT calls this as it ends, when the server has already been stopped. */
  public static void unloadPlugins() {}

  @Override
  public void onApplicationStartup() {
    desk = new Desk();
  }

  @Override
  public void onApplicationShutdown() {
    desk.close();
  }
}
