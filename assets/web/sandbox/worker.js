// Runs Python, and in it a pupil's game. It can fetch nothing, so the page hands it every file.
// The limits here are a kindness to an honest mistake. What keeps others safe is outside of it.
const STUCK_MS = 2500;
const [FULL_BYTES, MOST_BYTES] = [400e6, 600e6];
const [STACK_BYTES, MOST_PRINTED, MOST_NOTES] = [1 << 18, 4000, 20];
const [SIGINT, CHECKS_A_LOOK] = [2, 20];
const SITE = "/lib/python3.14/site-packages";

let [printed, notes, deadline, isFull, checks] = ["", [], Infinity, false, 0];

onmessage = ({ ports: [port] }) => {
  const tell = (message) => {
    port.postMessage({ printed, notes, ...message });
    [printed, notes] = ["", []];
  };
  port.onmessage = async ({ data: files }) => {
    let handle;
    try {
      handle = await start(files, (place) => tell({ halt: isFull ? "memory" : "loop", place }));
    } catch (error) {
      return tell({ halt: "start", place: String(error) });
    }
    port.onmessage = ({ data: orders }) => {
      deadline = performance.now() + STUCK_MS;
      try {
        const report = handle(orders);
        tell({ report: report.toJs() });
        report.destroy();
      } catch (error) {
        tell({ halt: "crash", place: String(error).slice(-600) });
      }
    };
    tell({ ready: true });
  };
};

async function start(files, halt) {
  const text = (name) => encodeURIComponent(new TextDecoder().decode(files[name]));
  const load = (name) => import(`data:text/javascript,${text(name)}`);
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers });
  limitMemory();
  const [{ loadPyodide }, engine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(load));
  const python = await loadPyodide({
    indexURL: "http://nowhere.invalid/",
    createPyodideModule: engine.default,
  });
  const decoder = new TextDecoder();
  const write = (bytes) => {
    if (printed.length < MOST_PRINTED)
      printed += decoder.decode(bytes.subarray(0, MOST_PRINTED), { stream: true });
    return bytes.length;
  };
  python.setStdout({ write, isatty: true });
  python.setStderr({ write, isatty: true });
  python.setStdin({ error: true });
  for (const name of ["libraries.zip", "engine.zip"])
    python.unpackArchive(files[name], "zip", { extractDir: SITE });
  const note = (text) => notes.length < MOST_NOTES && notes.push(text);
  const handle = python.pyimport("server.worker.browser").start(linker(python), note, halt);
  python.setInterruptBuffer(watch());
  globalThis.fetch = undefined;
  return handle;
}

/** Python keeps looking at this for a signal. With no shared memory, it must watch itself. */
function watch() {
  return {
    get 0() {
      if (++checks % CHECKS_A_LOOK) return 0;
      return isFull || performance.now() > deadline ? SIGINT : 0;
    },
    set 0(signal) {},
  };
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const bytes = this.buffer.byteLength + pages * 65536;
    if (bytes > MOST_BYTES) throw new RangeError("too much memory");
    if (!isFull && bytes > FULL_BYTES) [isFull, checks] = [true, -1]; // The next check is a look.
    return grow.call(this, pages);
  };
}

/** Gives the address of a module's entry. This relies on the insides of the pinned Pyodide. */
function linker({ _module: inside }) {
  const top = inside._malloc(STACK_BYTES) + STACK_BYTES;
  const given = {
    __linear_memory: inside.memory,
    __indirect_function_table: new WebAssembly.Table({ element: "anyfunc", initial: 0 }),
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, top - (top % 16)),
  };
  const env = new Proxy(given, {
    get: (_, name) => given[name] ?? inside[`_${name.split(".").pop()}`],
  });
  return (bytes) => {
    try {
      const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes.toJs()), { env });
      return inside.addFunction(exports.entry, "iii");
    } catch (error) {
      notes = [
        `Games run more slowly in this browser, which cannot load our WebAssembly: ${error}`,
      ];
      return 0;
    }
  };
}
