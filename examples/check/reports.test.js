import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./browser.js";
import { inRepository, newDirectory, run } from "./programs.js";

const directory = newDirectory();
run([inRepository("bin/nacre"), "demo"], directory);

for (const [name, figures] of Object.entries({ modules: 3, subtypes: 12 })) {
  test(`the demo's report on ${name} loads offline, and fits a phone`, async () => {
    const { page, faults } = await open(`file://${directory}/demo-output/${name}.html`);
    const headings = await page.locator("h2").allTextContents();
    assert.deepEqual([headings[0], headings.at(-1)], ["Findings", "Methods"]);
    assert.equal(await page.locator("figure > svg").count(), figures);
    await page.setViewportSize({ width: 390, height: 800 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    assert.deepEqual(faults, []);
  });
}
