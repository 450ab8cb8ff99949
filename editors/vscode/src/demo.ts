import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Server } from "./server";

/** The demo's file to translate. */
const article = "article.po";

function demoFolder(context: vscode.ExtensionContext): vscode.Uri {
  return vscode.Uri.file(vscode.Uri.joinPath(context.globalStorageUri, "demo").fsPath);
}

/** Opens the sample project in a window of its own. It is written once, so that work in it is kept. */
export async function openDemo(server: Server, context: vscode.ExtensionContext): Promise<void> {
  const folder = demoFolder(context);
  if (!existsSync(vscode.Uri.joinPath(folder, article).fsPath)) {
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Preparing the demo" },
      () => promisify(execFile)(server.program, ["demo", folder.fsPath]),
    );
  }
  if (!(await showDemo(context))) {
    const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
    await vscode.commands.executeCommand("vscode.openFolder", folder, { forceNewWindow });
  }
}

/** Shows the article and the panel if this window holds the demo, and reports whether it does. */
export async function showDemo(context: vscode.ExtensionContext): Promise<boolean> {
  const folder = demoFolder(context);
  if (!vscode.workspace.getWorkspaceFolder(folder)) {
    return false;
  }
  await vscode.commands.executeCommand("motjuste.segment.focus", { preserveFocus: true });
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, article), { preview: false });
  return true;
}
