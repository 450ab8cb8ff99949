import * as vscode from "vscode";
import type { Desk } from "./desk";
import type { FromPanel, Segment, Side, ToPanel, Usage } from "./protocol";
import { insert } from "./segments";
import { cursorOf, type Server } from "./server";
import { termAtCursor } from "./terms";

/** The extension's end of the side panel. `webview/` draws what this sends. */
export class Panel implements vscode.WebviewViewProvider {
  static readonly id = "motjuste.segment";

  private view: vscode.WebviewView | undefined;
  private latest = 0;
  private announceReady: (() => void) | undefined;
  /** Settles once the page listens. It is kept while hidden, so it only loads once. */
  private readonly ready = new Promise<void>((resolve) => (this.announceReady = resolve));

  constructor(
    private readonly server: Server,
    private readonly desk: Desk,
    private readonly extension: vscode.Uri,
  ) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.window.registerWebviewViewProvider(Panel.id, this, { webviewOptions: { retainContextWhenHidden: true } }),
      this.desk.onDidChange(() => void this.follow()),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    const out = vscode.Uri.joinPath(this.extension, "out");
    const link = (name: string) => view.webview.asWebviewUri(vscode.Uri.joinPath(out, name)).toString();
    const own = view.webview.cspSource;
    this.view = view;
    view.webview.options = { enableScripts: true, localResourceRoots: [out] };
    view.webview.html = `<!doctype html>
      <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${own}; script-src ${own}">
        <link rel="stylesheet" href="${link("panel.css")}">
        <script defer src="${link("panel.js")}"></script>
      </html>`;
    view.webview.onDidReceiveMessage((message: FromPanel) => {
      this.receive(message).catch((error: unknown) => vscode.window.showErrorMessage(String(error)));
    });
    view.onDidChangeVisibility(() => void this.follow());
    view.onDidDispose(() => (this.view = undefined));
  }

  /** Opens the panel on the uses of the term at the cursor, in whichever language has it. */
  async searchConcordance(): Promise<void> {
    const { term } = await termAtCursor(this.server, this.desk);
    await vscode.commands.executeCommand(`${Panel.id}.focus`);
    await this.ready;
    if (term && !(await this.search(term, "source")) && !(await this.search(term, "target"))) {
      await this.search(term, "source");
    }
    this.post({ type: "focusSearch" });
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.type) {
      case "ready":
        this.announceReady?.();
        return this.follow();
      case "insert":
        return insert(this.server, message.text, message.replace);
      case "search":
        await this.search(message.text, message.side);
        return;
      case "openDemo":
        await vscode.commands.executeCommand("motjuste.openDemo");
    }
  }

  /** Shows the uses of a text, and reports whether it has any. */
  private async search(text: string, side: Side): Promise<boolean> {
    const params = { ...this.desk.pair, text, side };
    const usages = text ? await this.server.request<Usage[]>("motjuste/concordance", params) : [];
    this.post({ type: "concordance", text, side, usages });
    return usages.length > 0;
  }

  private async follow(): Promise<void> {
    if (!this.view?.visible) {
      return;
    }
    const turn = ++this.latest;
    const { editor, status } = this.desk;
    let segment: Segment | null = null;
    try {
      segment = editor ? await this.server.request<Segment | null>("motjuste/segment", cursorOf(editor)) : null;
    } catch (error) {
      this.server.log.error("The panel got no segment.", error);
    }
    if (turn === this.latest) {
      this.post({ type: "segment", status, segment });
    }
  }

  private post(message: ToPanel): void {
    void this.view?.webview.postMessage(message);
  }
}
