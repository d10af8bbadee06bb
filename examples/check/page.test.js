import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { open, overflowing, phone } from "./browser.js";
import { cohort, inRepository, read, wrongKeyDetail } from "./programs.js";

const { NACRE_URL, NACRE_API_KEY, PAGE_ORIGIN } = process.env;

const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(read(inRepository("examples/web/index.html"))));
await once(site.listen(new URL(PAGE_ORIGIN).port, "127.0.0.1"), "listening");
after(() => site.close());

const files = (...names) => names.map((name) => join(cohort, name));

async function fillIn(layers, { key = NACRE_API_KEY, origin = PAGE_ORIGIN } = {}) {
  const { page, faults } = await open(origin, phone);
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

function postsOf(page) {
  const paths = [];
  page.on("request", (request) => request.method() === "POST" && paths.push(new URL(request.url()).pathname));
  return paths;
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
  assert.deepEqual(await overflowing(page, 390), []);
  assert.deepEqual(faults, []);
});

test("the page shows a refused file's name and cell as text", async () => {
  const buffer = Buffer.from("gene\tP1\tP2\nA\t1\t2\nB\t3\t<b>high</b>\nC\t5\t6\n");
  const { page } = await fillIn([{ name: "<i>mrna.tsv", mimeType: "text/plain", buffer }]);
  assert.match(await runJob(page), /^<i>mrna\.tsv: .*<b>high<\/b>/);
});

test("the page resumes the job in its address, after a reload and in a new window", async () => {
  const { page } = await fillIn(files("mrna.tsv"));
  await runJob(page);
  const headline = await page.locator("h2").textContent();
  assert.match(page.url(), /#job=[-0-9a-f]{36}$/);
  const posts = postsOf(page);
  await page.reload();
  assert.equal(await page.locator("h2").textContent(), headline);
  assert.deepEqual(posts, []);

  const { page: other } = await fillIn([], { origin: page.url() });
  await other.getByRole("button", { name: "Resume" }).click();
  assert.equal(await other.locator("h2").textContent(), headline);
});

test("the page sends a file once, unless its dataset is deleted", async () => {
  const { page } = await fillIn(files("mrna.tsv"));
  const posts = postsOf(page);
  await runJob(page);
  await page.goto(PAGE_ORIGIN);
  await page.getByLabel("Layers").setInputFiles(files("mrna.tsv"));
  assert.equal(await runJob(page), "");
  assert.deepEqual(posts.splice(0), ["/v1/datasets/matrix", "/v1/jobs/hopes", "/v1/jobs/hopes"]);

  const [id] = await page.evaluate(() => Object.values(localStorage));
  await fetch(`${NACRE_URL}/v1/datasets/${id}`, { method: "DELETE", headers: { Authorization: `Bearer ${NACRE_API_KEY}` } });
  assert.equal(await runJob(page), "");
  assert.deepEqual(posts, ["/v1/datasets/matrix", "/v1/jobs/hopes"]);
});

test("the page shows an upload's notes, even if the job is refused", async () => {
  const { page } = await fillIn(files("mrna.tsv"));
  const buffer = Buffer.from("sample\ttime\tevent\nA\t5\t1\nB\t7\t0\nC\t9\t1\n<b>D\t-3\t1\n");
  await page.getByLabel("Clinical table").setInputFiles({ name: "strangers.tsv", mimeType: "text/plain", buffer });
  assert.notEqual(await runJob(page), "");
  assert.match(await page.getByLabel("Uploads").textContent(), /strangers\.tsv.*negative.*<b>D/);
});

test("the page tells a wrong key from a dead server", async () => {
  const large = { name: "large.tsv", mimeType: "text/plain", buffer: Buffer.alloc(8 << 20, "1\t") };
  const { page } = await fillIn([large], { key: "wrong" });
  assert.equal(await runJob(page), await wrongKeyDetail());
  await page.getByLabel("API key").fill("“pasted”");
  assert.match(await runJob(page), /characters that no key has/);

  await page.getByLabel("API key").fill(NACRE_API_KEY);
  await page.route(`${NACRE_URL}/**`, (route) => route.abort("connectionrefused"));
  assert.equal(await runJob(page), `No answer from ${NACRE_URL}. Is the server running?`);
});

test("the page names the flag that an unlisted origin needs", async () => {
  const origin = PAGE_ORIGIN.replace("127.0.0.1", "localhost");
  const { page } = await fillIn(files("mrna.tsv"), { origin });
  assert.ok((await runJob(page)).includes(`--cors-origin ${origin}`));
});
