// The Studio's pages outside of a project: signing in, and the list of one's games.
import { STUDIO } from "../net/constants.js";
import { button, el, form, meaning, rowButton } from "../ui/dom.js";
import { chooseFiles } from "../ui/transfer.js";
import { languagePicker, say, timeText } from "../ui/text.js";

const PICTURES = {
  coins: "coin",
  platformer: "cat",
  shooter: "rocket",
  quiz: "crown",
  empty: "crate",
};

const languageButton = (app) => languagePicker(() => app.render());

export const waitingPage = (text) => [el("h1", say("studio.name")), el("p.centred.quiet", text)];

export function signInPage(app) {
  const { name, code, password } = app.fields;
  return [
    el("h1", say("studio.name")),
    app.needsPassword && el("section.card", el("label", say("rooms.password"), password)),
    el(
      "div.pair",
      form(
        "card",
        () => app.signIn("sign-up", name.value),
        el("h2", say("studio.new_here")),
        el("label", say("rooms.name"), name),
        el("button.primary", say("studio.begin")),
      ),
      form(
        "card",
        () => app.signIn("sign-in", code.value),
        el("h2", say("studio.been_here")),
        el("label", say("studio.personal_code"), code),
        el("button", say("studio.open_mine")),
      ),
    ),
    el("div.row.tools", languageButton(app)),
  ];
}

export function projectsPage(app) {
  const { author, projects } = app;
  const create = (path, body) =>
    app.attempt(async () => app.openProject((await app.request("POST", path, body)).id));
  const starter = (name) => {
    const title = say(`starter.${name}`);
    const picture = el("img.art", { src: `/art/${PICTURES[name]}.png`, alt: "" });
    return button([picture, title], () => create("projects", { starter: name, title }));
  };
  const upload = () =>
    chooseFiles(
      [".zip"],
      (file) => create(`zip?name=${encodeURIComponent(file.name.replace(/\.zip$/i, ""))}`, file),
      false,
    );
  const row = ({ id, title, savedAt, handedIn, approved }) => {
    const name = title || say("starter.empty");
    const state =
      approved && approved === handedIn ? "studio.approved" : handedIn && "studio.handed_in";
    const facts = [timeText(savedAt), state && say(state)].filter(Boolean).join(" · ");
    const remove = async () => {
      if (confirm(say("studio.delete_project_sure", { name })))
        await app.request("DELETE", `projects/${id}`);
      await app.listProjects();
    };
    return el(
      "li",
      meaning(
        button(
          [el("bdi", name), " ", el("small", facts)],
          () => app.attempt(() => app.openProject(id)),
          "name",
        ),
        id,
      ),
      meaning(
        rowButton("×", () => app.attempt(remove), say("studio.delete", { name })),
        id,
      ),
    );
  };
  return [
    el(
      "div.row.tools",
      el("h1", el("bdi", author.name)),
      el("span.grow"),
      languageButton(app),
      button(say("studio.sign_out"), () => app.signOut(), "small"),
    ),
    app.unsaved.map(
      ({ project, content, problem }) =>
        problem &&
        button(
          `${content.title}: ${say("studio.not_saved", { cause: problem.message })}`,
          () => app.attempt(() => app.openProject(project.id)),
          "unsaved",
        ),
    ),
    el(
      "section.card.personal",
      el("h2", say("studio.personal_code")),
      el("p.code", author.code),
      el("p.quiet", say("studio.code_help")),
    ),
    projects.length > 0 &&
      el(
        "section.card",
        el("h2", say("studio.my_games")),
        el("ul.people.projects", projects.map(row)),
      ),
    el(
      "section.card",
      el("h2", say("studio.new_game")),
      el("div.tiles", STUDIO.STARTERS.map(starter)),
      el("div.row.tools", button(say("studio.upload_zip"), upload, "small")),
    ),
  ];
}
