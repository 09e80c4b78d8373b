// Prints what the browser's codec makes of the released packets that are named by the argument.
import { readFileSync } from "node:fs";
import { decodeSnapshot, encodeInputs } from "../../assets/web/net/snapshot.js";

const { runs, inputs } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const bytes = (hex) => Uint8Array.from(Buffer.from(hex, "hex")).buffer;
const snapshots = runs.flatMap(({ scene, snapshots }) =>
  snapshots.map(({ hex }) => decodeSnapshot(bytes(hex), scene.data)),
);
const whole = (input) => ({ ...input, aim: -2.5, lag: 12.3 });
const packets = inputs.map((each) =>
  Buffer.from(encodeInputs(each, each.inputs.map(whole))).toString("hex"),
);
console.log(JSON.stringify({ snapshots, packets }));
