// Opens pages in headless Chromium, and records what a clean page never does.
import { after } from "node:test";
import { chromium } from "playwright-core";
import { run } from "./programs.js";

const executablePath = process.env.CHROMIUM ?? run(["sh", "-c", "command -v chromium || command -v chromium-browser"]).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

export const phone = { viewport: { width: 390, height: 800 }, isMobile: true };

// Lists what reaches past the right edge of a window of that width, even inside a box that scrolls.
export const overflowing = (page, width, selector = "html, body *:not(svg *)") =>
  page.evaluate(([width, selector]) => {
    const reach = (e) => e.getBoundingClientRect().left + Math.max(e.matches("input") ? 0 : e.scrollWidth, e.getBoundingClientRect().width);
    return [...document.querySelectorAll(selector)]
      .filter((e) => e.checkVisibility() && reach(e) > width + 1)
      .map((e) => `${e.tagName}.${e.className}: ${e.textContent.trim().slice(0, 60)}`);
  }, [width, selector]);

// faults collects console errors, exceptions, and requests to anywhere but the page's origin and the server.
export async function open(url, options = {}) {
  const page = await browser.newPage(options);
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
