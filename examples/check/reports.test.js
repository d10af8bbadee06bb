import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, overflowing } from "./browser.js";
import { cohort, inRepository, newDirectory, read, run } from "./programs.js";

const nacre = inRepository("bin/nacre");
const directory = newDirectory();
run([nacre, "demo"], directory);

const longTerm = "GOBP_ANTIGEN_PROCESSING_AND_PRESENTATION_OF_ENDOGENOUS_PEPTIDE_ANTIGEN_";
writeFileSync(join(directory, "c5.go.bp.v2023.symbols.gmt"), read(cohort, "pathways.gmt").replaceAll("PATHWAY_", longTerm));
const layers = "--layer cohort/mrna.tsv --layer reverse_phase_protein_array=cohort/protein.tsv";
const sets = "--gene-sets c5.go.bp.v2023.symbols.gmt";
const study = `${layers} ${sets} --clinical cohort/clinical.tsv --set permutations=1000`;

// Later jobs build on earlier ones.
const flags = {
  quality: `${layers} --clinical cohort/clinical.tsv`,
  hopes: `${study} --set compare=age,sex --set covariates=age`,
  snf: `${study} --set compare=age,sex --set clusters=12`,
  joint: study,
  classify: `${layers} --set job=hopes`,
  profile: `${study} --set group_by=sex --set compare=age`,
  clam: `${study} --set traits=age,sex`,
  "clam-sweep": `${layers} ${sets} --set neighbors=5,10`,
  evaluation: "--set job=clam --set known=c5.go.bp.v2023.symbols.gmt",
  preservation: `${layers} --set job=clam --clinical cohort/clinical.tsv --set traits=age --set permutations=1000`,
};

async function assertReadable(path) {
  const { page, faults } = await open(`file://${join(directory, path)}`);
  const headings = await page.locator("h2").allTextContents();
  assert.deepEqual([headings[0], headings.at(-1)], ["Findings", "Methods"]);
  assert.ok((await page.locator(".findings li").count()) > 0);
  const a4 = 680; // between the margins
  for (const [media, width] of [["screen", 390], ["screen", 620], ["screen", 860], ["print", a4]]) {
    await page.emulateMedia({ media });
    await page.setViewportSize({ width, height: 800 });
    assert.deepEqual(await overflowing(page, width), [], `${width} px of ${media}`);
  }
  assert.equal(await page.locator("table:not(:has(> thead))").count(), 0, "only a thead repeats on each page");
  assert.deepEqual(faults, []);
  return page;
}

test("every kind of job is checked", async () => {
  const description = await (await fetch(`${process.env.NACRE_URL}/openapi.json`)).json();
  const kinds = Object.values(description.paths).flatMap((path) => path.post?.operationId.match(/^submit-(.*)/)?.[1] ?? []);
  assert.deepEqual(Object.keys(flags).sort(), kinds.sort());
});

for (const [kind, given] of Object.entries(flags)) {
  test(`the report of ${kind} loads offline, and fits a phone, a desktop and a page`, async () => {
    run([nacre, "run", kind, ...given.split(" "), "--out", kind], directory, { XDG_CACHE_HOME: directory });
    await assertReadable(`${kind}/report.html`);
  });
}

for (const [name, figures] of Object.entries({ modules: 3, subtypes: 12 })) {
  test(`so does the demo's report on ${name}`, async () => {
    const page = await assertReadable(`demo-output/${name}.html`);
    assert.equal(await page.locator("figure > svg").count(), figures);
  });
}
