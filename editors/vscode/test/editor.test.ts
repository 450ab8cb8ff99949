// Works through job.po in real VS Code. `go test ./editors` builds the extension and the project, and runs this.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { results, startTap } from "./tap";
import { eventually, Workbench } from "./workbench";

let code: Workbench;

before(async () => {
  code = await Workbench.start();
  await code.open("job.po");
});

after(() => code.stop());

/** Each step starts from what the one before has left, so after a failure the others are skipped. */
let failed = false;

function step(name: string, run: () => Promise<void>): void {
  void test(name, async (context) => {
    if (failed) {
      context.skip();
      return;
    }
    failed = true;
    await run();
    failed = false;
  });
}

function expectText(pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match(await code.text(), pattern));
}

/** Types a key, and waits until the list shows the server's answer to it, in the server's order. */
async function expectServerOrder(key: string): Promise<string[]> {
  const earlier = results().length;
  await code.page.keyboard.type(key);
  return eventually(async () => {
    const shown = await code.suggestions();
    const sent = results()
      .slice(earlier)
      .findLast((result) => result.isIncomplete);
    assert.ok(shown.length > 1, "the list is open");
    assert.deepEqual(
      shown,
      sent?.items?.map((item) => item.label),
    );
    return shown;
  });
}

step("the status bar shows the pair and the progress", async () => {
  await code.status.getByText("de → en · 2/4").waitFor();
});

step("a hover names its trigger", async () => {
  await code.moveTo("Diese Ty|pen");
  const hover = code.hover.filter({ hasText: /Typen → types[^]*Because of.*Körpertypen/ });
  await code.summon(hover, "Control+k", "Control+i");
  await code.press("Escape");
});

step("a quick fix mends a broken placeholder", async () => {
  const underline = code.page.locator(".squiggly-error");
  await underline.first().waitFor();
  await code.moveTo("measured %|s");
  await code.summon(code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "%d" }), "Control+.");
  await code.press("Enter");
  await expectText(/We measured %d children/);
  await underline.first().waitFor({ state: "detached" });
});

step("completions open by themselves, and are accepted", async () => {
  await code.moveTo('|msgid ""');
  await code.press("Control+k", "n");
  await code.cursorAt(11, 9);
  await code.page.keyboard.type("These t");
  await eventually(async () => assert.match((await code.suggestions()).join("|"), /^types/));
  await code.press("Tab");
  await expectText(/msgstr "These types/);
  await code.press("Escape");
});

step("a workspace can choose the program", async () => {
  startTap();
  await eventually(() => assert.ok(results().some((result) => result.ready)));
});

step("completions keep the server's order, in mid-sentence too", async () => {
  await code.moveTo("These| types");
  const lists = [await expectServerOrder(" "), await expectServerOrder("t")];
  assert.notDeepEqual(
    lists,
    lists.map((list) => list.toSorted()),
    "alphabetical lists would prove nothing",
  );
  await code.press("Escape");
});

step("the panel follows the cursor, and a click on a match inserts it", async () => {
  await code.showPanel();
  await code.moveTo("Diese Ty|pen");
  await code.panel.locator(".term", { hasText: /^Typen.*types.*guys.*Because of.*Körpertypen/ }).waitFor();
  const match = code.panel.locator(".match:has(del, ins)").first();
  const target = await match.locator(".target").innerText();
  await match.click();
  await eventually(async () => assert.ok((await code.text()).includes(`angeboren."\nmsgstr "${target}"`)));
  await code.cursorAt(11, `msgstr "${target}"`.length);
});

step("confirming goes to the next segment, whose markup stays text", async () => {
  await code.press("Control+Enter");
  await code.cursorAt(18, 9);
  await code.status.getByText("3/4").waitFor();
  await code.panel.locator(".source", { hasText: "<b>offen</b>" }).waitFor();
});

step("an added term shows in the panel at once", async () => {
  await code.press("Control+k", "g");
  await code.answer("The term in the original", "Ergebnis");
  await code.answer("Its translation", "upshot");
  await code.panel.locator(".candidate.glossary", { hasText: "upshot" }).waitFor();
});

step("a look-up takes synonyms, and inserts the chosen translation", async () => {
  await code.press("Control+k", "l");
  await code.page.getByPlaceholder("term, synonym").fill("Pumpbude, Fitnessstudio");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: /^gym/ }).click();
  await expectText(/msgstr "gym"/i);
});

step("the concordance groups uses by translation", async () => {
  await code.moveTo("Diese Ty|pen");
  await code.press("Control+k", "x");
  await code.panel.locator(".usage", { hasText: /^guys/ }).locator("mark", { hasText: "Typen" }).first().waitFor();
});

step("the original opens beside", async () => {
  await code.moveTo("Das Er|gebnis");
  await code.press("Control+k", "a");
  await code.page.locator(".tab", { hasText: "job.po" }).nth(1).waitFor();
});

step("the demo opens in a window of its own", async () => {
  const opened = code.page.context().waitForEvent("page");
  await code.command("Open the Demo");
  const demo = await opened;
  await demo.locator(".tab.active", { hasText: "article.po" }).waitFor();
  await demo.locator(".statusbar", { hasText: "de → en" }).waitFor();
});
