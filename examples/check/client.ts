// A client whose types come from openapi.yaml, as api.d.ts. It prints the number of patients in each subtype.
import { readFileSync } from "node:fs";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

const nacre = createClient<paths>({ baseUrl: process.env.NACRE_URL, headers: { Authorization: `Bearer ${process.env.NACRE_API_KEY}` } });

function answer<T>({ data, error }: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (data === undefined) throw new Error(`Nacre refused: ${error?.detail}`);
  return data;
}

const layers = [];
for (const name of ["mrna", "protein", "methylation"]) {
  const body = readFileSync(`cohort/${name}.tsv`, "utf8");
  const dataset = answer(await nacre.POST("/v1/datasets/matrix", { params: { query: { name } }, body, bodySerializer: (file) => file }));
  layers.push({ dataset: dataset.id });
}

const job = answer(await nacre.POST("/v1/jobs/hopes", { body: { layers } }));
if (!("id" in job)) throw new Error("Only a dry run has no id.");

const patients = answer(await nacre.GET("/v1/jobs/{id}/subtypes", { params: { path: { id: job.id }, query: { wait: 60 } } }));
if (typeof patients === "string") throw new Error("Only other formats than JSON are text.");

const sizes: Record<number, number> = {};
for (const { subtype } of patients.items) sizes[subtype] = (sizes[subtype] ?? 0) + 1;
console.log(JSON.stringify(sizes));

// @ts-expect-error The types must be tight enough to catch a wrong value.
({ layers, sample_mode: "some" }) satisfies components["schemas"]["HOPESRequest"];
