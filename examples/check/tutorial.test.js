import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertPlot, inRepository, read, run } from "./programs.js";

const tutorial = read(inRepository("docs/tutorial.md"));
const blocks = (language) => [...tutorial.matchAll(new RegExp("^```" + language + "\n(.*?)^```$", "gms"))].map((match) => match[1]);

test("every command of the tutorial runs as typed, and prints what the page says", () => {
  const stopServerOnFailure = `trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT`;
  const script = ["set -euo pipefail", stopServerOnFailure, ...blocks("sh"), "echo; pwd"].join("\n");
  const output = run(["bash", "-c", script], inRepository(""), {
    NACRE_URL: undefined,
    NACRE_API_KEY: undefined,
    NACRE_LISTEN: process.env.TUTORIAL_LISTEN,
    NACRE_DATA_DIR: process.env.TUTORIAL_DATA,
    TMPDIR: process.env.SCRATCH,
  });
  assert.ok(blocks("text").length > 0);
  for (const promised of blocks("text")) assert.ok(output.includes(promised), `${promised}is not in:\n${output}`);

  const directory = output.trim().split("\n").at(-1);
  assert.match(read(directory, "modules.gmt"), /^module_1\t/);
  assert.match(read(directory, "network.svg"), /Network of module 1/);
  assert.match(read(directory, "subtypes.tsv"), /^sample\tsubtype\t/);
  assert.match(read(directory, "report.html"), /4 subtypes/);
  for (const name of ["similarity.png", "survival.png"]) assertPlot(readFileSync(join(directory, name)));
});
