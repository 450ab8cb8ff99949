package motjuste.omegat;

import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.omegat.core.data.ProjectProperties;
import org.omegat.util.Log;

/** One motjuste process, spoken to in LSP. Its methods block, so Swing's thread calls none. */
final class Server {
  /** Answers take milliseconds; a server that is silent for this long has hung. */
  private static final int PATIENCE_SECONDS = 30;

  private static final String STOPPED = "the program has stopped";

  /** The requests that the plugin sends. */
  interface Remote {
    @JsonRequest
    CompletableFuture<JsonObject> initialize(JsonObject params);

    @JsonNotification
    void initialized(JsonObject params);

    @JsonRequest("motjuste/status")
    CompletableFuture<Status> status(JsonObject params);

    @JsonRequest("motjuste/segment")
    CompletableFuture<Answer> segment(Question question);
  }

  /** The answer to {@code motjuste/status}. */
  static final class Status {
    boolean ready;
  }

  private final ExecutorService readers = Executors.newCachedThreadPool(Session.THREADS);
  private final Process process;
  private final Remote remote;
  private final CompletableFuture<Object> died = new CompletableFuture<>();

  /** Starts the program. {@code client} receives its notifications. */
  Server(Object client) throws IOException {
    process = new ProcessBuilder(program(), "serve").start();
    Launcher<Remote> launcher =
        new Launcher.Builder<Remote>()
            .setLocalService(client)
            .setRemoteInterface(Remote.class)
            .setClassLoader(Remote.class.getClassLoader())
            .setInput(process.getInputStream())
            .setOutput(process.getOutputStream())
            .setExecutorService(readers)
            .create();
    remote = launcher.getRemoteProxy();
    launcher.startListening();
    readers.execute(this::copyLog);
    readers.shutdown();
  }

  void initialize(ProjectProperties project) throws IOException, InterruptedException {
    JsonObject languages = new JsonObject();
    languages.addProperty("source", project.getSourceLanguage().toString());
    languages.addProperty("target", project.getTargetLanguage().toString());
    JsonObject options = new JsonObject();
    options.add("languages", languages);

    JsonObject params = new JsonObject();
    params.addProperty("rootUri", new File(project.getProjectRoot()).toPath().toUri().toString());
    params.add("capabilities", new JsonObject());
    params.add("initializationOptions", options);
    await(remote.initialize(params));
    remote.initialized(new JsonObject());
  }

  boolean isReady() throws IOException, InterruptedException {
    return await(remote.status(new JsonObject())).ready;
  }

  Answer ask(Question question) throws IOException, InterruptedException {
    Answer answer = await(remote.segment(question));
    answer = answer == null ? new Answer() : answer;
    answer.question = question;
    return answer;
  }

  /** Ends the process. It holds nothing that could be lost. */
  void stop() {
    process.destroyForcibly();
  }

  private <T> T await(CompletableFuture<T> response) throws IOException, InterruptedException {
    try {
      CompletableFuture.anyOf(response, died).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      return response.get();
    } catch (ExecutionException e) {
      throw new IOException(process.isAlive() ? e.getCause().getMessage() : STOPPED, e);
    } catch (TimeoutException e) {
      throw new IOException("the program does not answer", e);
    }
  }

  /** Copies the program's log into OmegaT's. The log ends when the process does. */
  private void copyLog() {
    try (BufferedReader log =
        new BufferedReader(
            new InputStreamReader(process.getErrorStream(), StandardCharsets.UTF_8))) {
      for (String line = log.readLine(); line != null; line = log.readLine()) {
        Log.log("motjuste: " + line);
      }
    } catch (IOException e) {
      Log.log("motjuste: " + e.getMessage());
    }
    died.completeExceptionally(new IOException(STOPPED));
  }

  /** The program beside the plugin's jar, or else the one on the PATH. */
  private static String program() throws IOException {
    String name = File.separatorChar == '\\' ? "motjuste.exe" : "motjuste";
    try {
      File jar = new File(Server.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      File beside = new File(jar.getParentFile(), name);
      return beside.isFile() ? beside.getPath() : name;
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
