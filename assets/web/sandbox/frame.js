// The whole of the sandboxed frame. It starts the worker, and hands it the page's port.
onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  onmessage = null;
  // In a frame with no origin, a module worker starts only from a data: URL.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(data)}`, { type: "module" });
  worker.onmessage = () => worker.terminate(); // It has nothing to say to this frame.
  worker.postMessage(null, ports);
};
