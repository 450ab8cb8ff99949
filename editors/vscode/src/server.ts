import * as vscode from "vscode";
import { LanguageClient, State, type Location, type TextDocumentPositionParams } from "vscode-languageclient/node";

/** The files that may be translations. The server tells which of them are. */
const candidates = [
  ...["po", "xliff", "xml", "markdown", "plaintext", "json"].map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: "**/*.{po,pot,mdx,srt,vtt}" },
];

export function mayBeTranslation(document: vscode.TextDocument): boolean {
  return vscode.languages.match(candidates, document) > 0;
}

/** The motjuste process. It starts when it is first needed. */
export class Server {
  readonly log = vscode.window.createOutputChannel("motjuste", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when answers may differ although no open file has changed, as when learning ends. */
  readonly onDidChange = this.changed.event;
  private client: Promise<LanguageClient> | undefined;

  constructor(private readonly extension: vscode.Uri) {}

  /** The program to run: the user's choice, or the one that came with the extension. */
  get program(): string {
    const name = process.platform === "win32" ? "motjuste.exe" : "motjuste";
    const chosen = vscode.workspace.getConfiguration("motjuste").get<string>("path", "");
    return chosen || vscode.Uri.joinPath(this.extension, "bin", name).fsPath;
  }

  async request<Answer>(method: string, params: object): Promise<Answer> {
    return (await this.start()).sendRequest(method, params);
  }

  /** Runs one of the server's commands, and returns the place that it wants the cursor at. */
  async execute(command: string, argument: object): Promise<vscode.Location | undefined> {
    const place = await this.request<Location | null>("workspace/executeCommand", { command, arguments: [argument] });
    return (await this.start()).protocol2CodeConverter.asLocation(place ?? undefined);
  }

  async restart(): Promise<void> {
    await this.stop();
    this.changed.fire();
  }

  async stop(): Promise<void> {
    // A client that failed to start has said so, and has nothing to stop.
    const client = await this.client?.catch(() => undefined);
    this.client = undefined;
    await client?.dispose();
  }

  private start(): Promise<LanguageClient> {
    return (this.client ??= this.launch());
  }

  private async launch(): Promise<LanguageClient> {
    const settings = vscode.workspace.getConfiguration("motjuste");
    const languages = { source: settings.get("sourceLanguage", ""), target: settings.get("targetLanguage", "") };
    const client = new LanguageClient(
      "motjuste",
      { command: this.program, args: ["serve"] },
      {
        documentSelector: candidates,
        outputChannel: this.log,
        initializationOptions: languages.source || languages.target ? { languages } : {},
        middleware: {
          provideCompletionItem: async (document, position, context, token, next) =>
            keepCompleting(await next(document, position, context, token)),
          provideDiagnostics: async (document, previous, token, next) => {
            const report = await next(document, previous, token);
            if (report && "items" in report) {
              report.items.forEach(shortenHint);
            }
            return report;
          },
          handleWorkDoneProgress: (token, params, next) => {
            this.changed.fire();
            next(token, params);
          },
        },
      },
    );
    client.onNotification("motjuste/changed", () => this.changed.fire());
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) {
        this.changed.fire();
      }
    });
    await client.start();
    return client;
  }
}

/** Names an editor's file and cursor as the server's requests take them. */
export function cursorOf(editor: vscode.TextEditor): TextDocumentPositionParams {
  const { line, character } = editor.selection.active;
  return { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
}

/** Makes each item open the list again, so that a sentence can be accepted word by word. */
function keepCompleting(list: vscode.CompletionList | vscode.CompletionItem[] | null | undefined): typeof list {
  for (const item of Array.isArray(list) ? list : (list?.items ?? [])) {
    // "auto" keeps VS Code from announcing an empty list.
    item.command ??= { title: "Complete", command: "editor.action.triggerSuggest", arguments: [{ auto: true }] };
  }
  return list;
}

/** VS Code lists a hint's related places above our hover, which names them too, and pushes that out of sight. */
function shortenHint(diagnostic: vscode.Diagnostic): void {
  if (diagnostic.severity === vscode.DiagnosticSeverity.Hint) {
    diagnostic.relatedInformation = undefined;
  }
}
