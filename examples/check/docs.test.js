import assert from "node:assert/strict";
import { test } from "node:test";
import { open, overflowing, phone } from "./browser.js";

async function openWithKey(options) {
  const { page, faults } = await open(process.env.NACRE_URL, options);
  await page.getByRole("button", { name: "Authorize", exact: true }).click();
  const dialog = page.locator(".modal-ux");
  await dialog.getByRole("textbox").fill(process.env.NACRE_API_KEY);
  await dialog.locator("button.authorize").click();
  await dialog.locator("button.btn-done").click();
  return { page, faults };
}

async function tryOut(page, id) {
  const operation = page.locator(`#operations-${id}`);
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Try it out" }).click();
  return operation;
}

async function execute(operation, status) {
  await operation.getByRole("button", { name: "Execute" }).click();
  const answer = operation.locator(".live-responses-table .response");
  assert.equal(await answer.locator(".response-col_status").textContent(), status);
  return answer.textContent();
}

test("/docs loads offline, and Try it out works with a key, on a phone", async () => {
  const { page, faults } = await openWithKey(phone);
  assert.match(await execute(await tryOut(page, "Jobs-list-jobs"), "200"), /"next_cursor"/);
  for (const id of ["Datasets-upload-matrix", "Jobs-submit-hopes", "Results-get-cox"]) await tryOut(page, id);
  assert.equal(await page.evaluate(() => innerWidth), 390);
  assert.deepEqual(await overflowing(page, 390, "html, .opblock, .opblock :is(td, input, select, textarea, button)"), []);
  assert.deepEqual(faults, []);
});

test("/docs names a raw upload after its file, unless it is given a name", async () => {
  const { page } = await openWithKey();
  const operation = await tryOut(page, "Datasets-upload-matrix");
  const buffer = Buffer.from("gene\tP1\tP2\nA\t1\t2\nB\t3\t5\n");
  await operation.locator("input[type=file]").setInputFiles({ name: "Zoë's (1).tsv", mimeType: "text/plain", buffer });
  for (const [given, name] of [["", "Zoë's (1)"], ["rna", "rna"]]) {
    await operation.getByPlaceholder("name", { exact: true }).fill(given);
    await page.waitForTimeout(500); // Swagger UI takes in a field 350 ms after it changes
    const [answer] = await Promise.all([page.waitForResponse(/v1\/datasets\/matrix/), execute(operation, "201")]);
    assert.equal((await answer.json()).name, name);
  }
});

test("/docs gives each error an example with its own status", async () => {
  const { page } = await open(process.env.NACRE_URL);
  const seen = new Set();
  for (const id of ["Jobs-submit-hopes", "Results-get-subtypes"]) {
    const operation = await tryOut(page, id);
    for (const row of await operation.locator("tr.response:is([data-code^='4'], [data-code^='5'])").all()) {
      const example = JSON.parse(await row.locator("pre.example").textContent());
      assert.equal(String(example.status), await row.getAttribute("data-code"));
      seen.add(example.status);
    }
  }
  assert.deepEqual([...seen].sort(), [401, 404, 409, 413, 422, 429, 503]);
});
