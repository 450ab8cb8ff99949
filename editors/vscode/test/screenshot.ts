// Takes the manual's picture of VS Code at work on the demo, and saves it as the file that its argument names.

import { Workbench } from "./workbench";

async function photograph(path: string | undefined): Promise<void> {
  const settings = {
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.layoutControl.enabled": false,
    "window.commandCenter": false,
    "breadcrumbs.enabled": false,
    "editor.hover.above": false,
    "editor.lightbulb.enabled": "off",
    "editor.fontSize": 14,
    "editor.lineHeight": 22,
  };
  const code = await Workbench.start({ settings, width: 1180, height: 620, scale: 1.5 });
  try {
    await code.open("article.po");
    await code.showPanel();
    await code.moveTo("Diese Ty|pen sind");
    await code.panel.locator(".term", { hasText: "Körpertypen" }).first().waitFor();
    await code.summon(code.hover.filter({ hasText: "Because of" }), "Control+k", "Control+i");
    await code.page.screenshot({ path, animations: "disabled" });
  } finally {
    await code.stop();
  }
}

void photograph(process.argv[2]);
