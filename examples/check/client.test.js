import assert from "node:assert/strict";
import { copyFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inRepository, newDirectory, run } from "./programs.js";

test("a TypeScript client generated from openapi.yaml compiles and runs a job", () => {
  const directory = newDirectory();
  symlinkSync(inRepository("examples/check/node_modules"), join(directory, "node_modules"));
  copyFileSync(inRepository("examples/check/client.ts"), join(directory, "client.mts"));
  // Without the flag, the generator would require every request field that has a default.
  run(["node_modules/.bin/openapi-typescript", inRepository("openapi.yaml"), "--default-non-nullable=false", "-o", "api.d.ts"], directory);
  run(["node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "client.mts"], directory);
  assert.deepEqual(JSON.parse(run(["node", "client.mjs"], directory)), { 1: 50, 2: 50, 3: 50, 4: 50 });
});
