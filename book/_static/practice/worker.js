// Loads Pyodide, NumPy and the practice checks, then answers one request for each message.

import { loadPyodide } from "../vendor/pyodide/pyodide.mjs";

async function get(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  return response;
}

async function start() {
  const [pyodide, numpy, runner, checks] = await Promise.all([
    loadPyodide(),
    get("../vendor/numpy.zip").then((response) => response.arrayBuffer()),
    get("runner.py").then((response) => response.text()),
    get("checks.json").then((response) => response.text()),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(numpy, "zip", { extractDir });
  pyodide.FS.writeFile(`${extractDir}/runner.py`, runner);
  return pyodide.pyimport("runner").Runner(checks);
}

let runner;

onmessage = async ({ data: request }) => {
  try {
    runner ??= await start();
    postMessage({ started: true });
    postMessage({ result: JSON.parse(runner.run(JSON.stringify(request))) });
  } catch (error) {
    const cause = String(error.message ?? error).trim().split("\n").at(-1);
    postMessage({
      failure: runner
        ? `Python crashed (${cause}). Look for endless recursion or a huge array, then check again.`
        : `Python could not be loaded (${cause}). Check your connection and try again.`,
    });
  }
};
