import java.io.File;
import org.omegat.core.CoreEvents;

/**
 * Works through a short text in real OmegaT. {@code go test ./editors} installs the plugin, makes
 * the project and runs this, with the project's folder and a file for a picture as arguments.
 */
final class PluginTest {
  private PluginTest() {}

  public static void main(String[] arguments) {
    int status = 1;
    try {
      work(new Translator(arguments[0]), new File(arguments[1]));
      status = 0;
    } catch (Exception | AssertionError e) {
      System.out.println("failed: " + e);
    } finally {
      System.exit(status);
    }
  }

  private static void work(Translator person, File picture) throws Exception {
    person.retype("There are three body types.");
    person.goTo(2);
    Translator.await(
        "a tooltip that names its trigger",
        () -> person.tooltip("Typen sind"),
        tip -> tip.matches("(?s).*Typen → types.*Because of .*Körpertypen.*"));
    Translator.await(
        "ranked terms in the pane", person::pane, text -> text.matches("(?s).*types.*guys.*"));

    person.retype("These t");
    Translator.await(
        "completions, with the context's choice first",
        person::completions,
        items -> !items.isEmpty() && items.get(0).startsWith("types"));
    person.photograph(picture);
    person.pressEnter();
    Translator.await(
        "an accepted completion", person::translation, text -> text.startsWith("These types"));

    person.retype("These ");
    person.clickInPane("guys");
    Translator.await("a term inserted by a click", person::translation, "These guys"::equals);
    person.retype("These types are innate.");

    person.goTo(3);
    person.retype("We measured 21 children.");
    Translator.await(
        "a finding on a wrong number", () -> person.tooltip("21"), tip -> tip.contains("12"));

    killServer();
    person.retype("We measured 34 children.");
    Translator.await(
        "a finding from a new server", () -> person.tooltip("34"), tip -> tip.contains("12"));

    CoreEvents.fireApplicationShutdown();
    Translator.await(
        "the server's end", () -> ProcessHandle.current().children().count(), left -> left == 0);
  }

  /** Kills the one child of this process. */
  private static void killServer() throws Exception {
    ProcessHandle server = ProcessHandle.current().children().findFirst().orElseThrow();
    server.destroyForcibly();
    server.onExit().get();
  }
}
