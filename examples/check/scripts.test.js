import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertPlot, assertShowsRefusal, inRepository, newDirectory, read, run } from "./programs.js";

const curl = [inRepository("examples/curl.sh")];
const r = ["Rscript", inRepository("examples/subtypes.R")];
const notebook = inRepository("examples/modules.ipynb");
// Debian's Python has Debian's packages, which the first python3 on PATH may lack.
const jupyter = [process.env.PYTHON ?? "/usr/bin/python3", inRepository("examples/check/run_notebook.py"), notebook];

test("the curl script saves tables, figures and a report", () => {
  const directory = newDirectory();
  const output = run(curl, directory);
  assert.match(output, /^1\d modules among 600 genes/m);
  assert.match(output, /^4 subtypes of sizes \[50,50,50,50\]/m);
  assert.match(read(directory, "modules.tsv"), /^module\tcenter\tsize\tgenes\thubs\tvariance_explained\n1\tGENE/);
  assert.equal(read(directory, "subtypes.tsv").match(/^P\d+\t[1-4]\t/gm).length, 200);
  assert.match(read(directory, "enrichment.svg"), /PATHWAY_01/);
  assert.match(read(directory, "survival.svg"), /Subtype 4/);
  assert.match(read(directory, "report.html"), /4 subtypes/);
});

// The simulation plants four equal subtypes, of which the examples keep 60 patients back.
function assertRecoversSubtypes(text, tables) {
  const rows = text.match(/^ *[1-4]( +\d+){4}$/gm).map((row) => row.trim().split(/ +/).slice(1).map(Number));
  assert.deepEqual(rows.map((counts) => Math.max(...counts)), tables.flatMap((size) => Array(4).fill(size / 4)));
}

test("the R script finds the planted subtypes and modules, and validates them", () => {
  const directory = newDirectory();
  const text = run(r, directory);
  assertRecoversSubtypes(text, [140, 60]);
  assert.match(text, /^1\d of 1\d modules are preserved/m);
  assertPlot(readFileSync(join(directory, "survival.png")));
  assert.match(read(directory, "report.html"), /4 subtypes/);
});

test("the notebook does so too, with its figures inline", () => {
  const directory = newDirectory();
  run(jupyter, directory);
  const outputs = JSON.parse(read(directory, "outputs.json"));
  const text = outputs.map((output) => output.text ?? output.data["text/plain"]).join("\n");
  assertRecoversSubtypes(text, [60]);
  assert.match(text, /^1\d modules hold 5\d\d genes/m);
  assert.match(text, /Mostly planted module/);
  assert.match(text, /^1\d of 1\d modules are preserved/m);
  const figures = outputs.flatMap((output) => output.data?.["image/png"] ?? []);
  assert.equal(figures.length, 5);
  for (const figure of figures) assertPlot(Buffer.from(figure, "base64"));
});

test("the notebook is saved without outputs", () => {
  assert.deepEqual(JSON.parse(read(notebook)).cells.flatMap((cell) => cell.outputs ?? []), []);
});

for (const [name, command] of Object.entries({ "curl script": curl, "R script": r, notebook: jupyter })) {
  test(`the ${name} shows why it was refused`, () => assertShowsRefusal(command));
}
