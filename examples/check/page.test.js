import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { open } from "./browser.js";
import { cohort, inRepository, read, wrongKeyDetail } from "./programs.js";

const { NACRE_URL, NACRE_API_KEY, PAGE_ORIGIN } = process.env;

const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(read(inRepository("examples/web/index.html"))));
await once(site.listen(new URL(PAGE_ORIGIN).port, "127.0.0.1"), "listening");
after(() => site.close());

const files = (...names) => names.map((name) => join(cohort, name));

async function fillIn(layers, { key = NACRE_API_KEY, origin = PAGE_ORIGIN } = {}) {
  const { page, faults } = await open(origin);
  await page.getByLabel("Address").fill(NACRE_URL);
  await page.getByLabel("API key").fill(key);
  await page.getByLabel("Layers").setInputFiles(layers);
  return { page, faults };
}

// Returns the error that the page shows, if any.
async function runJob(page) {
  await page.getByRole("button", { name: "Run" }).click();
  await page.locator("fieldset:enabled").waitFor();
  return page.getByRole("alert").textContent();
}

// decode rejects a picture that the browser cannot draw.
const figures = (page) => page.locator("img").evaluateAll((images) => Promise.all(images.map((image) => image.decode().then(() => image.alt))));

test("the page finds subtypes and then modules, from another origin", async () => {
  const { page, faults } = await fillIn(files("mrna.tsv", "protein.tsv", "methylation.tsv"));
  await page.getByLabel("Clinical table").setInputFiles(files("clinical.tsv"));
  await page.getByLabel("Number of subtypes").fill("4");
  assert.equal(await runJob(page), "");
  assert.equal(await page.locator("h2").textContent(), "4 subtypes among 200 patients");
  assert.equal(await page.locator("progress").evaluate((bar) => bar.value), 1);
  assert.deepEqual(await figures(page), ["Patient similarity", "Patients", "Survival"]);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the report").click()]);
  assert.match(read(await download.path()), /4 subtypes/);

  await page.getByLabel("Layers").setInputFiles(files("mrna.tsv", "protein.tsv"));
  await page.getByLabel("Gene sets").setInputFiles(files("pathways.gmt"));
  await page.getByLabel("Find").selectOption("Gene modules");
  assert.equal(await runJob(page), "");
  assert.match(await page.locator("h2").textContent(), /^1\d modules among 600 genes$/);
  assert.deepEqual(await figures(page), ["Largest module", "Enrichment", "Survival"]);
  assert.deepEqual(faults, []);
});

test("the page shows a refused file's name and cell as text", async () => {
  const buffer = Buffer.from("gene\tP1\tP2\nA\t1\t2\nB\t3\t<b>high</b>\nC\t5\t6\n");
  const { page } = await fillIn([{ name: "<i>mrna.tsv", mimeType: "text/plain", buffer }]);
  assert.match(await runJob(page), /^<i>mrna\.tsv: .*<b>high<\/b>/);
});

test("the page shows why a key was refused", async () => {
  const { page } = await fillIn(files("mrna.tsv"), { key: "wrong" });
  assert.equal(await runJob(page), `mrna.tsv: ${await wrongKeyDetail()}`);
});

test("the page names the flag that an unlisted origin needs", async () => {
  const origin = PAGE_ORIGIN.replace("127.0.0.1", "localhost");
  const { page } = await fillIn(files("mrna.tsv"), { origin });
  assert.ok((await runJob(page)).includes(`--cors-origin ${origin}`));
});
