// Applies a JSON Patch (RFC 6902) of the kind that netcode/protocol/patches.py makes.

/** Returns a new document, which shares with the old one whatever has not changed. */
export function applied(document, patch) {
  const unescaped = (key) => key.replace(/~1/g, "/").replace(/~0/g, "~");
  const take = (node, step) => withStep(node, step.path.split("/").slice(1).map(unescaped), step);
  return patch.reduce(take, document);
}

function withStep(node, [key, ...rest], step) {
  const isList = Array.isArray(node);
  const copy = isList ? [...node] : { ...node };
  if (rest.length) copy[key] = withStep(node[key], rest, step);
  else if (isList && step.op === "add") copy.splice(Number(key), 0, step.value);
  else if (isList && step.op === "remove") copy.splice(Number(key), 1);
  else if (step.op === "remove") delete copy[key];
  else copy[key] = step.value;
  return copy;
}
