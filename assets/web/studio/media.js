// The pane of pictures and sounds: the project's own, and those that are built in.
import { ART, SOUNDS, STUDIO } from "../net/constants.js";
import { button, el, meaning, notify, rowButton } from "../ui/dom.js";
import { chooseFiles } from "../ui/transfer.js";
import { say } from "../ui/text.js";
import { LARGEST_SPRITE, PixelEditor } from "./pixels.js";

const isSound = (name) => /\.(wav|mp3|ogg)$/i.test(name);

export function mediaPane(bench) {
  const { media } = bench.draft.content;
  const insert = (name) => () => bench.editor.insert(JSON.stringify(name));
  const remove = (name) => () => {
    if (confirm(say("studio.delete_sure", { name }))) bench.removeFile(name);
  };
  const own = ([name, digest]) =>
    el(
      "li",
      !isSound(name) && el("img.art.own", { src: `/files/${digest}`, alt: "" }),
      button(name, insert(name), "small.name"),
      /\.png$/i.test(name) && rowButton("✎", () => edit(bench, name), say("studio.edit", { name })),
      rowButton("×", remove(name), say("studio.delete", { name })),
    );
  const art = (name) => {
    const picture = el("img.art", { src: `/art/${name}.png`, alt: name });
    return Object.assign(meaning(button(picture, insert(name)), name), { title: name });
  };
  const upload = () =>
    chooseFiles(STUDIO.MEDIA_SUFFIXES, (file) => bench.attempt(() => add(bench, file)));
  return [
    el(
      "div.row",
      button(say("studio.draw"), () => draw(bench, freeName(media)), "small"),
      button(say("studio.upload"), upload, "small"),
    ),
    el("ul.people", Object.entries(media).map(own)),
    el("p.quiet", say("studio.media_help")),
    el("div.palette", ART.map(art)),
    el(
      "div.row",
      SOUNDS.map((name) => button(`♪ ${name}`, insert(name), "small")),
    ),
  ];
}

function freeName(media) {
  for (let n = 1; ; n++) if (!(`sprite${n}.png` in media)) return `sprite${n}.png`;
}

async function add(bench, file, replacing) {
  const name = file.name
    .normalize()
    .replace(/[^\p{L}\p{N}_ .()-]/gu, "_")
    .slice(-STUDIO.LONGEST_FILE_NAME)
    .replace(/^[ .()-]+/, "");
  const { media } = bench.draft.content;
  const old = Object.keys(media).find((each) => each.toLowerCase() === name.toLowerCase());
  if (old && old !== replacing && !confirm(say("studio.replace_sure", { name: old }))) return false;
  const digest = await bench.request("POST", `files?name=${encodeURIComponent(name)}`, file);
  bench.draft.change({ media: { ...bench.draft.content.media, [old ?? name]: digest } });
  return true;
}

async function edit(bench, name) {
  const picture = el("img", { src: `/files/${bench.draft.content.media[name]}` });
  await picture.decode().catch(() => {});
  if (picture.width && Math.max(picture.width, picture.height) <= LARGEST_SPRITE)
    draw(bench, name, picture);
  else notify(say("studio.too_large_to_edit", { most: LARGEST_SPRITE }), 6);
}

function draw(bench, name, picture) {
  const editor = new PixelEditor(name, picture);
  const save = (file) =>
    bench.attempt(async () => (await add(bench, file, name)) && bench.open(null));
  bench.open(() =>
    editor.show(
      () => bench.render(),
      save,
      () => bench.open(null),
    ),
  );
  bench.isDrawing = true;
}
