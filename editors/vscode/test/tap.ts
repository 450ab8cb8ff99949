// Listens in on the server, so that what VS Code shows can be compared with what it was sent.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { program, project } from "./workbench";

const folder = mkdtempSync(join(homedir(), "tap-"));
const transcript = join(folder, "transcript");

/** Sets the workspace's `motjuste.path` to a script that copies all that the server says. */
export function startTap(): void {
  const script = join(folder, "motjuste");
  writeFileSync(script, `#!/bin/sh\n'${program}' "$@" | tee '${transcript}'\n`, { mode: 0o755 });
  mkdirSync(join(project, ".vscode"));
  writeFileSync(join(project, ".vscode", "settings.json"), JSON.stringify({ "motjuste.path": script }));
}

/** The results of the requests that the server has answered so far. */
export function results(): { ready?: boolean; isIncomplete?: boolean; items?: { label: string }[] }[] {
  const messages = existsSync(transcript) ? readFileSync(transcript, "utf8").split(/Content-Length: \d+\r\n\r\n/) : [];
  return messages.slice(1).map((message) => (JSON.parse(message) as { result?: object }).result ?? {});
}
