// Opens pages in headless Chromium, and records what a clean page never does.
import { after } from "node:test";
import { chromium } from "playwright-core";
import { run } from "./programs.js";

const executablePath = process.env.CHROMIUM ?? run(["sh", "-c", "command -v chromium || command -v chromium-browser"]).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

// faults collects console errors, exceptions, and requests to anywhere but the page's origin and the server.
export async function open(url) {
  const page = await browser.newPage();
  const faults = [];
  const allowed = [new URL(url).origin, process.env.NACRE_URL];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route(
    (target) => target.protocol.startsWith("http") && !allowed.includes(target.origin),
    (route) => {
      faults.push(`outside request: ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(url);
  return { page, faults };
}
