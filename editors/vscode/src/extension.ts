// The VS Code front end. It starts the motjuste program and shows its answers, and holds no language logic.

import * as vscode from "vscode";
import { openDemo, showDemo } from "./demo";
import { Desk } from "./desk";
import { Panel } from "./panel";
import type { Ranking } from "./protocol";
import { openOriginal, step } from "./segments";
import { Server } from "./server";
import { statusBar } from "./status";
import { addToGlossary, lookUp } from "./terms";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.extensionUri));
  const desk = new Desk(server);
  const panel = new Panel(server, desk, context.extensionUri);

  // The language client registers the server's commands, such as motjuste.confirm, so these need other names.
  const done = "Nothing else is left to translate in this file.";
  const commands = {
    confirmAndNext: () => step(server, "motjuste.confirm", done),
    nextUntranslated: () => step(server, "motjuste.next", done),
    previousUntranslated: () => step(server, "motjuste.previous", done),
    fillExactMatches: () => step(server, "motjuste.fill"),
    openOriginal: () => openOriginal(server),
    lookUp: () => lookUp(server, desk),
    addToGlossary: (given?: Ranking | vscode.Uri) => addToGlossary(server, desk, given),
    searchConcordance: () => panel.searchConcordance(),
    openDemo: () => openDemo(server, context),
    showLog: () => server.log.show(),
    restart: () => server.restart(),
  };

  context.subscriptions.push(
    desk,
    statusBar(desk),
    panel.register(),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`motjuste.${name}`, run)),
    vscode.workspace.onDidOpenTextDocument(recogniseQt),
    // This also fires when a workspace becomes trusted, and its choice of program starts to count.
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (["path", "sourceLanguage", "targetLanguage"].some((key) => event.affectsConfiguration(`motjuste.${key}`))) {
        await server.restart();
      }
    }),
  );
  vscode.workspace.textDocuments.forEach(recogniseQt);
  void showDemo(context);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** Qt's translation files end in .ts, so VS Code takes them for TypeScript. */
function recogniseQt(document: vscode.TextDocument): void {
  if (document.languageId === "typescript" && /^<(\?xml|!DOCTYPE TS)/.test(document.lineAt(0).text)) {
    void vscode.languages.setTextDocumentLanguage(document, "xml");
  }
}
