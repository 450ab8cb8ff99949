import * as vscode from "vscode";
import type { Desk } from "./desk";
import type { Status } from "./protocol";

/** Shows the language pair, the learning and the file's progress in the status bar. */
export function statusBar(desk: Desk): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 200);
  item.name = "motjuste";
  const listener = desk.onDidChange(() => {
    if (desk.failure) {
      item.text = "$(warning) motjuste";
      item.tooltip = desk.failure;
      item.command = "motjuste.showLog";
      item.show();
    } else if (desk.status) {
      item.text = summary(desk.status);
      item.tooltip = details(desk.status);
      item.command = "motjuste.segment.focus";
      item.show();
    } else {
      item.hide();
    }
  });
  return vscode.Disposable.from(item, listener);
}

function summary({ ready, languages, learning, progress }: Status): string {
  const parts = languages ? [`${languages.source} → ${languages.target}`] : [];
  if (learning) {
    parts.push(
      learning.total ? `${learning.stage} ${Math.floor((100 * learning.done) / learning.total)}%` : learning.stage,
    );
  }
  if (progress) {
    parts.push(`${progress.translated}/${progress.total}`);
  }
  return `${ready && !learning ? "$(globe)" : "$(sync~spin)"} ${parts.join(" · ")}`;
}

function details({ ready, units, progress }: Status): string {
  const lines = [ready ? `motjuste has learned from ${units.toLocaleString()} segments.` : "motjuste is learning."];
  if (progress) {
    lines.push(
      `This file: ${progress.translated} translated, ${progress.review} to review, ${progress.untranslated} untranslated.`,
    );
  }
  return lines.join("\n");
}
