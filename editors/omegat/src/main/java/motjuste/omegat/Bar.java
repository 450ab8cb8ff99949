package motjuste.omegat;

import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import javax.swing.Icon;

/** A probability, drawn as a bar that fits a line of text. */
final class Bar implements Icon {
  private static final Color TRACK = new Color(128, 128, 128, 56);

  private final double probability;
  private final int fontSize;

  Bar(double probability, int fontSize) {
    this.probability = probability;
    this.fontSize = fontSize;
  }

  @Override
  public int getIconWidth() {
    return 5 * fontSize;
  }

  @Override
  public int getIconHeight() {
    return fontSize / 2;
  }

  @Override
  public void paintIcon(Component component, Graphics graphics, int x, int y) {
    graphics.setColor(TRACK);
    graphics.fillRect(x, y, getIconWidth(), getIconHeight());
    graphics.setColor(Pane.ACCENT);
    graphics.fillRect(x, y, (int) Math.round(probability * getIconWidth()), getIconHeight());
  }
}
