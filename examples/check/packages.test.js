// The Python and R clients' own tests, on the packages that ./run has built and installed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { cohort, inRepository, newDirectory, run } from "./programs.js";

const suites = {
  Python: [process.env.PYTHON ?? "/usr/bin/python3", "-B", "-m", "pytest", "-p", "no:cacheprovider", "clients/python/tests"],
  R: ["Rscript", "-e", 'testthat::test_dir(commandArgs(TRUE), package = "nacre", load_package = "installed")', "clients/r/tests/testthat"],
};

for (const [language, command] of Object.entries(suites)) {
  test(`the ${language} client passes its tests`, async (t) => {
    const proxy = spawn(process.execPath, [inRepository("examples/check/flaky_proxy.js")]);
    t.after(() => proxy.kill());
    const [address] = await once(proxy.stdout, "data");
    const tests = inRepository(command.at(-1));
    run([...command.slice(0, -1), tests], newDirectory(), { COHORT: cohort, FLAKY_URL: String(address).trim() });
  });
}
