import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./browser.js";

test("/docs loads offline, and Try it out works with a key", async () => {
  const { page, faults } = await open(process.env.NACRE_URL);
  await page.getByRole("button", { name: "Authorize", exact: true }).click();
  const dialog = page.locator(".modal-ux");
  await dialog.getByRole("textbox").fill(process.env.NACRE_API_KEY);
  await dialog.locator("button.authorize").click();
  await dialog.locator("button.btn-done").click();

  const operation = page.locator("#operations-Jobs-list-jobs");
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Try it out" }).click();
  await operation.getByRole("button", { name: "Execute" }).click();
  const answer = operation.locator(".live-responses-table .response");
  assert.equal(await answer.locator(".response-col_status").textContent(), "200");
  assert.match(await answer.textContent(), /"next_cursor"/);
  assert.deepEqual(faults, []);
});
