// Real VS Code for tests and pictures: code-server on loopback, shown in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type FrameLocator, type Locator, type Page } from "playwright-core";

/** Every wait is for a condition, so this is only ever used up by a failure. */
const patience = 60_000;
const oneTry = { timeout: patience / 6 };

/** What `go test ./editors` has prepared. It has also given this process an empty home folder. */
export const { MOTJUSTE_VSIX: vsix = "", MOTJUSTE_PROJECT: project = "", MOTJUSTE_PROGRAM: program = "" } = process.env;

export interface Setup {
  settings?: Record<string, unknown>;
  width?: number;
  height?: number;
  scale?: number;
}

/** Repeats a step until it stops throwing. */
export async function eventually<Result>(step: () => Promise<Result> | Result): Promise<Result> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(200);
    }
  }
}

export class Workbench {
  private constructor(
    private readonly server: ChildProcess,
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  static async start(setup: Setup = {}): Promise<Workbench> {
    const server = startServer(setup);
    let browser: Browser | undefined;
    try {
      const address = await addressOf(server);
      browser = await chromium.launch({
        executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
        args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      });
      const viewport = { width: setup.width ?? 1280, height: setup.height ?? 900 };
      const context = await browser.newContext({ viewport, deviceScaleFactor: setup.scale, locale: "en-US" });
      context.setDefaultTimeout(patience);
      const page = await context.newPage();
      await page.goto(`${address}?folder=${encodeURIComponent(project)}`);
      return new Workbench(server, browser, page);
    } catch (error) {
      await browser?.close();
      await stopServer(server);
      throw error;
    }
  }

  async stop(): Promise<void> {
    await this.browser.close();
    await stopServer(this.server);
  }

  get status(): Locator {
    return this.page.locator('[id="motjuste.motjuste.status"]');
  }

  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  get hover(): Locator {
    return this.page.locator(".monaco-hover:visible");
  }

  /** Opens a file, and waits until motjuste has learned what it needs for it. */
  async open(name: string): Promise<void> {
    await this.page.locator(".explorer-item", { hasText: name }).dblclick();
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
    await this.status.locator(".codicon-globe").waitFor();
  }

  async showPanel(): Promise<void> {
    await this.page.locator('.activitybar [aria-label="motjuste"]').first().click();
    await this.panel.locator("main > *").first().waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Presses keys that open a pop-up, again if need be: news from the server can cancel one. */
  async summon(popup: Locator, ...keys: string[]): Promise<void> {
    await eventually(async () => {
      await this.press("Escape", ...keys);
      await popup.waitFor(oneTry);
    });
  }

  /** Runs a command from the Command Palette. */
  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  /** Fills in the input box that asks a question. */
  async answer(question: string, text: string): Promise<void> {
    await this.page.locator(".quick-input-message", { hasText: question }).waitFor();
    await this.page.locator(".quick-input-box input").fill(text);
    await this.press("Enter");
  }

  /** The text that the active editor shows, without inlay hints and ghost text. */
  text(): Promise<string> {
    // The lines are found and read in one step, since the editor replaces them as it draws.
    return this.page.evaluate(() =>
      [...document.querySelectorAll<HTMLElement>(".editor-group-container.active .view-lines .view-line")]
        .toSorted((a, b) => parseFloat(a.style.top) - parseFloat(b.style.top))
        .map((line) => [...line.querySelectorAll("span > span:not([class*=dyn-rule], [class*=ghost-text])")])
        .map((parts) => parts.map((part) => part.textContent).join(""))
        .join("\n")
        .replaceAll("\u00a0", " "),
    );
  }

  /** Moves the cursor to the "|" in a piece of the text. The file must fit the window, unwrapped. */
  async moveTo(marked: string): Promise<void> {
    const before = await eventually(async () => {
      const text = await this.text();
      const start = text.indexOf(marked.replace("|", ""));
      assert.ok(start >= 0, `no ${marked} in\n${text}`);
      return text.slice(0, start + marked.indexOf("|")).split("\n");
    });
    const [line, column] = [before.length, (before.at(-1)?.length ?? 0) + 1];
    // A panel that has just loaded can take the focus at any point, which closes the box.
    await eventually(async () => {
      await this.page.locator(".editor-group-container.active .tab.active").click();
      await this.press("Control+g");
      await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`, oneTry);
      await this.page.locator(".quick-input-list", { hasText: new RegExp(`line ${line}\\D+${column}`) }).waitFor(oneTry);
      await this.press("Enter");
      await this.page.locator(".quick-input-widget").waitFor({ state: "hidden", ...oneTry });
    });
    await this.cursorAt(line, column);
  }

  async cursorAt(line: number, column: number): Promise<void> {
    await this.page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  /** The labels in the completion list, from the top. */
  suggestions(): Promise<string[]> {
    return this.page
      .locator(".suggest-widget.visible .monaco-list-row")
      .evaluateAll((rows) =>
        rows
          .toSorted((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
          .map((row) => row.querySelector(".label-name")?.textContent ?? ""),
      );
  }
}

function startServer({ settings }: Setup): ChildProcess {
  const profile = mkdtempSync(join(homedir(), "code-"));
  const quiet = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.tips.enabled": false,
    "chat.disableAIFeatures": true,
    "extensions.autoCheckUpdates": false,
    "extensions.ignoreRecommendations": true,
    "files.autoSave": "off",
    "git.enabled": false,
  };
  mkdirSync(join(profile, "User"), { recursive: true });
  writeFileSync(join(profile, "User", "settings.json"), JSON.stringify({ ...quiet, ...settings }));

  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  const folders = [
    "--config",
    join(profile, "config.yaml"),
    "--user-data-dir",
    profile,
    "--extensions-dir",
    join(profile, "extensions"),
  ];
  execFileSync("code-server", [...folders, "--install-extension", vsix], { env });
  const off = ["telemetry", "update-check", "workspace-trust", "getting-started-override", "proxy"];
  const options = ["--bind-addr", "127.0.0.1:0", "--auth", "none", ...off.map((name) => `--disable-${name}`)];
  // It gets a process group of its own, so that its children can be stopped with it.
  return spawn("code-server", [...folders, ...options], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
}

async function addressOf({ stdout }: ChildProcess): Promise<string> {
  for await (const line of stdout ? createInterface(stdout) : []) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) {
      stdout?.resume();
      return address;
    }
  }
  throw new Error("code-server ended before it listened");
}

async function stopServer(server: ChildProcess): Promise<void> {
  if (server.pid && server.exitCode === null) {
    process.kill(-server.pid, "SIGKILL");
    await once(server, "exit");
  }
}
