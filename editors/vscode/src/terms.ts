// Commands that look terms up and record them.

import * as vscode from "vscode";
import type { Desk } from "./desk";
import type { Candidate, Ranking } from "./protocol";
import { insert } from "./segments";
import { cursorOf, type Server } from "./server";
import { basis, percent } from "./wording";

interface Choice extends vscode.QuickPickItem {
  term: string;
  candidate: Candidate;
}

/** Lists the translations of a term while it is typed. Synonyms follow it after commas. */
export async function lookUp(server: Server, desk: Desk): Promise<void> {
  const title = "Look up a term, with any synonyms after commas";
  const pick = vscode.window.createQuickPick<Choice>();
  const search = async (query: string) => {
    const [term, ...synonyms] = query
      .split(/[,，、]/)
      .map((part) => part.trim())
      .filter(Boolean);
    // An empty list of synonyms would mean "use none"; without one, the server finds its own.
    const params = { ...desk.pair, term, synonyms: synonyms.length ? synonyms : undefined };
    const ranking = term ? await server.request<Ranking | null>("motjuste/lookup", params) : null;
    if (query === pick.value) {
      pick.items = ranking?.candidates.map((candidate) => choice(ranking.term, candidate)) ?? [];
      pick.title = term && !pick.items.length ? `Nothing is known of “${term}”. Try a synonym after a comma.` : title;
    }
  };
  const update = (query: string) => {
    search(query).catch((error: unknown) => (pick.title = String(error)));
  };

  pick.title = title;
  pick.placeholder = "term, synonym, synonym";
  pick.value = (await termAtCursor(server, desk)).term;
  pick.onDidChangeValue(update);
  pick.onDidTriggerItemButton(({ item }) => {
    pick.hide();
    void vscode.commands.executeCommand("motjuste.addToGlossary", { term: item.term, candidates: [item.candidate] });
  });
  update(pick.value);
  pick.show();
  const chosen = await new Promise<Choice | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]));
    pick.onDidHide(() => resolve(undefined));
  });
  pick.dispose();
  if (chosen && desk.editor) {
    await insert(server, chosen.candidate.text, false);
  }
}

function choice(term: string, candidate: Candidate): Choice {
  return {
    term,
    candidate,
    // A zero-width space keeps text such as "$(name)" from being drawn as an icon.
    label: candidate.text.replaceAll("$(", "$\u200b("),
    description: `${percent(candidate.probability)} · ${basis(candidate)}`,
    detail: candidate.note,
    alwaysShow: true,
    buttons: [{ iconPath: new vscode.ThemeIcon("add"), tooltip: "Add to the glossary" }],
  };
}

/** Asks for a term and its translation, proposing the given ones or those at the cursor, and saves them. */
export async function addToGlossary(server: Server, desk: Desk, given?: Ranking | vscode.Uri): Promise<void> {
  const pair = desk.pair;
  // The editor's context menu passes the file.
  const proposed = given && "term" in given ? given : await termAtCursor(server, desk);
  const title = "Add a term to the glossary";
  const source = await vscode.window.showInputBox({ title, prompt: "The term in the original", value: proposed.term });
  if (!source) {
    return;
  }
  const value = source === proposed.term ? proposed.candidates[0]?.text : undefined;
  const target = await vscode.window.showInputBox({ title, prompt: "Its translation", value });
  if (target) {
    await server.request("workspace/executeCommand", {
      command: "motjuste.addTerm",
      arguments: [{ ...pair, source, target }],
    });
    vscode.window.setStatusBarMessage(`Added ${source} → ${target} to the glossary.`, 4000);
  }
}

/** The selected text, else the term that the server sees under the cursor, else the word there. */
export async function termAtCursor(server: Server, desk: Desk): Promise<Ranking> {
  const editor = vscode.window.activeTextEditor;
  if (editor && desk.editor && editor.selection.isEmpty) {
    const ranking = await server.request<Ranking | null>("motjuste/translations", cursorOf(editor));
    if (ranking) {
      return ranking;
    }
  }
  const range = editor?.selection.isEmpty
    ? editor.document.getWordRangeAtPosition(editor.selection.active)
    : editor?.selection;
  return { term: editor && range ? editor.document.getText(range) : "", candidates: [] };
}
