// Runs pack_python.py in the Python that it packs, since no other writes its bytecode.
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide();
python.mountNodeFS("/work", process.cwd());
python.runPython("import os, runpy; os.chdir('/work'); runpy.run_path('pack_python.py', run_name='__main__')");
