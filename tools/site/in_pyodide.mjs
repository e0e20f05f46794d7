// Runs a Python script under Pyodide, in this folder: node in_pyodide.mjs STDLIB_ZIP SCRIPT [ARGUMENT...]

import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [stdlib, ...argv] = process.argv.slice(2);
// Bytecode is smaller without the column of each instruction.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYDANTIC_DISABLE_PLUGINS: "1" };
const pyodide = await loadPyodide({ stdLibURL: resolve(stdlib), env });
pyodide.mountNodeFS("/project", ".");
pyodide.FS.chdir("/project");
try {
  pyodide.runPython(`import sys; sys.argv = ${JSON.stringify(argv)}; sys.dont_write_bytecode = True`);
  pyodide.runPython(pyodide.FS.readFile(argv[0], { encoding: "utf8" }), { filename: argv[0] });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
