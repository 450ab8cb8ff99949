// Commands that work on the segment under the cursor. The server makes the edits and says where to go.

import * as vscode from "vscode";
import { cursorOf, type Server } from "./server";

/** Runs a server command at the cursor and follows it; `otherwise` is shown if it leads nowhere. */
export async function step(server: Server, command: string, otherwise?: string, more: object = {}): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return;
  }
  await vscode.commands.executeCommand("hideSuggestWidget");
  const place = await server.execute(command, { ...cursorOf(editor), ...more });
  if (place) {
    await show(place, editor.viewColumn);
  } else if (otherwise) {
    vscode.window.setStatusBarMessage(otherwise, 4000);
  }
}

/** Puts plain text into the segment's translation: at the cursor, or in place of all of it. */
export function insert(server: Server, text: string, replace: boolean): Promise<void> {
  return step(server, "motjuste.insert", undefined, { text, replace });
}

/** Shows the other side of the segment, in the next editor group. */
export async function openOriginal(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const place = editor && (await server.execute("motjuste.counterpart", cursorOf(editor)));
  if (!place) {
    vscode.window.setStatusBarMessage("This file has no other side to show.", 4000);
    return;
  }
  const other = vscode.window.visibleTextEditors.find((shown) => shown !== editor && shows(shown, place));
  await vscode.window.showTextDocument(place.uri, {
    selection: place.range,
    viewColumn: other?.viewColumn ?? vscode.ViewColumn.Beside,
    preserveFocus: true,
  });
}

/** Moves the cursor to the end of a place, in the editor that already shows its file if there is one. */
async function show(place: vscode.Location, current: vscode.ViewColumn | undefined): Promise<void> {
  const editors = vscode.window.visibleTextEditors.filter((shown) => shows(shown, place));
  const viewColumn = editors.some((shown) => shown.viewColumn === current) ? current : editors[0]?.viewColumn;
  await vscode.window.showTextDocument(place.uri, {
    selection: new vscode.Range(place.range.end, place.range.end),
    viewColumn,
  });
}

function shows(editor: vscode.TextEditor, place: vscode.Location): boolean {
  return editor.document.uri.toString() === place.uri.toString();
}
