package motjuste.omegat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import javax.swing.SwingUtilities;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.omegat.core.data.ProjectProperties;
import org.omegat.util.Log;

/**
 * Keeps a server running for one project, on a thread of its own, and has it answer the latest
 * question. No method blocks, and answers and notices arrive on Swing's thread.
 */
final class Session {
  /** Makes threads that do not keep OmegaT from ending. */
  static final ThreadFactory THREADS =
      task -> {
        Thread thread = Executors.defaultThreadFactory().newThread(task);
        thread.setName("motjuste");
        thread.setDaemon(true);
        return thread;
      };

  private static final long LEARNING_POLL_MILLIS = 250;

  /** The pause before a restart doubles with each failure in a row, between these bounds. */
  private static final long FIRST_PAUSE_MILLIS = 500;

  private static final long LONGEST_PAUSE_MILLIS = 60_000;

  /** What a session tells. */
  interface Listener {
    void onAnswer(Answer answer);

    /** Says why there is no answer for now. */
    void onDelay(String reason);

    /** Passes on a message about the project, such as a mistake in its settings. */
    void onNotice(String message);
  }

  private final ProjectProperties project;
  private final Listener listener;
  private final Thread worker = THREADS.newThread(this::run);

  private Question latest; // guarded by this
  private boolean due; // guarded by this: latest needs an answer
  private long pause = FIRST_PAUSE_MILLIS; // the worker's own

  Session(ProjectProperties project, Listener listener) {
    this.project = project;
    this.listener = listener;
    worker.start();
  }

  synchronized void ask(Question question) {
    if (!question.repeats(latest)) {
      latest = question;
      askAgain();
    }
  }

  void close() {
    worker.interrupt();
  }

  /** Asks the latest question again, as when the server has learned something new. */
  @JsonNotification("motjuste/changed")
  synchronized void askAgain() {
    due = latest != null;
    notifyAll();
  }

  @JsonNotification("window/showMessage")
  void showMessage(JsonObject params) {
    logMessage(params);
    String message = params.get("message").getAsString();
    SwingUtilities.invokeLater(() -> listener.onNotice(message));
  }

  @JsonNotification("window/logMessage")
  void logMessage(JsonObject params) {
    Log.log("motjuste: " + params.get("message").getAsString());
  }

  private void run() {
    try {
      while (true) {
        try {
          serve();
        } catch (IOException e) {
          Log.log("motjuste: " + e.getMessage());
          report("motjuste is not running, and will be started again: " + e.getMessage());
        }
        TimeUnit.MILLISECONDS.sleep(pause);
        pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        askAgain();
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Runs one server until it fails or the session is closed. */
  private void serve() throws IOException, InterruptedException {
    Server server = new Server(this);
    try {
      server.initialize(project);
      while (!server.isReady()) {
        report("Learning from the project's memories…");
        TimeUnit.MILLISECONDS.sleep(LEARNING_POLL_MILLIS);
      }
      while (true) {
        Answer answer = server.ask(nextQuestion());
        pause = FIRST_PAUSE_MILLIS;
        SwingUtilities.invokeLater(() -> listener.onAnswer(answer));
      }
    } finally {
      server.stop();
    }
  }

  private synchronized Question nextQuestion() throws InterruptedException {
    while (!due) {
      wait();
    }
    due = false;
    return latest;
  }

  private void report(String delay) {
    SwingUtilities.invokeLater(() -> listener.onDelay(delay));
  }
}
