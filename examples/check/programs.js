// Runs programs as a user would, each test in a directory of its own that holds the simulated cohort.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const cohort = join(process.env.SCRATCH, "cohort");

export function newDirectory() {
  const directory = mkdtempSync(join(process.env.SCRATCH, "test-"));
  symlinkSync(cohort, join(directory, "cohort"));
  return directory;
}

function spawn([program, ...args], cwd, env) {
  const ended = spawnSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", timeout: 300_000 });
  assert.ifError(ended.error);
  return ended;
}

// Returns the standard output of a command that must succeed.
export function run(command, directory, env = {}) {
  const { status, stdout, stderr } = spawn(command, directory, env);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

// The detail with which the server refuses a wrong key.
export async function wrongKeyDetail() {
  const response = await fetch(`${process.env.NACRE_URL}/v1/jobs`, { headers: { Authorization: "Bearer wrong" } });
  assert.equal(response.status, 401);
  return (await response.json()).detail;
}

export async function assertShowsRefusal(command) {
  const { status, stderr } = spawn(command, newDirectory(), { NACRE_API_KEY: "wrong" });
  assert.notEqual(status, 0);
  assert.ok(stderr.includes(`Nacre refused: ${await wrongKeyDetail()}`), stderr);
}

export const read = (...path) => readFileSync(join(...path), "utf8");

// An empty plot is a few kilobytes.
export function assertPlot(png) {
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.ok(png.length > 10_000, `the plot has only ${png.length} bytes`);
}
