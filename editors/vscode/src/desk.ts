import * as vscode from "vscode";
import type { Status } from "./protocol";
import { cursorOf, mayBeTranslation, type Server } from "./server";

/** A burst of keys or of progress reports costs one request in this many milliseconds. */
const settle = 60;

/** What the translator is working on: the active editor, and what the server says of its file. */
export class Desk implements vscode.Disposable {
  /** The active editor, if it shows a translation or its original. */
  editor: vscode.TextEditor | undefined;
  status: Status | undefined;
  /** Why the server could not be asked. */
  failure: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires after the cursor, the text or the server's knowledge has changed. */
  readonly onDidChange = this.changed.event;
  private readonly listeners: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private latest = 0;

  constructor(private readonly server: Server) {
    const ifActive = (document: vscode.TextDocument) => {
      if (document === vscode.window.activeTextEditor?.document) {
        this.refreshSoon();
      }
    };
    this.listeners = vscode.Disposable.from(
      server.onDidChange(() => this.refreshSoon()),
      vscode.window.onDidChangeActiveTextEditor(() => this.refreshSoon()),
      vscode.window.onDidChangeTextEditorSelection((event) => ifActive(event.textEditor.document)),
      vscode.workspace.onDidChangeTextDocument((event) => ifActive(event.document)),
      vscode.workspace.onDidOpenTextDocument(ifActive),
    );
    this.refreshSoon();
  }

  /** The parameters that name the current language pair, for requests about no particular place. */
  get pair(): object {
    return this.editor ? { textDocument: cursorOf(this.editor).textDocument } : {};
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private refreshSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.refresh();
    }, settle);
  }

  private async refresh(): Promise<void> {
    const turn = ++this.latest;
    const editor = vscode.window.activeTextEditor;
    let status: Status | undefined;
    let failure: string | undefined;
    if (editor && mayBeTranslation(editor.document)) {
      try {
        status = await this.server.request<Status>("motjuste/status", { textDocument: cursorOf(editor).textDocument });
      } catch (error) {
        failure = error instanceof Error ? error.message : String(error);
      }
    }
    if (turn !== this.latest) {
      return;
    }
    this.status = status?.languages && status;
    this.editor = this.status && editor;
    this.failure = failure;
    void vscode.commands.executeCommand("setContext", "motjuste.translating", this.editor !== undefined);
    this.changed.fire();
  }
}
