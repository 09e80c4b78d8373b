// Texts by key, from the desktop's own files. A missing one falls back to English, then to the key.
import { select } from "./dom.js";
import { lasting } from "./storage.js";

const RETRY_MS = 2000;
const BLANK = /\{(\w+)\}/g;
const DECIMAL_TEXT = /^[+−-]?[\d:]+\.\d+\+?$/; // such as a lap time
const builtIn = {};
let fromMods = {};
let names = {}; // of the languages, by code
let numbers = new Intl.NumberFormat("en");
export let language = "en";

const fetched = async (name) => (await fetch(`/locales/${name}.json`)).json();

/** Makes the page's app once the texts have come, for which it keeps asking. */
export async function start(create) {
  try {
    [names, builtIn.en] = await Promise.all(["index", "en"].map(fetched));
    const wanted = [lasting.get("language"), ...navigator.languages].filter(Boolean);
    await useLanguage(wanted.map(offeredFor).find(Boolean) ?? "en");
  } catch {
    return void setTimeout(() => start(create), RETRY_MS);
  }
  window.app = await create();
  document.getElementById("help").remove();
}

export function useModTexts(translations) {
  fromMods = translations;
}

/** A game of the class sends its texts only to a connection that is in its room. */
export function addModTexts(translations) {
  for (const [each, texts] of Object.entries(translations))
    fromMods[each] = { ...fromMods[each], ...texts };
}

/** That very one, or else one in the same language and script, as zh-TW is for zh-HK. */
function offeredFor(wanted) {
  const essence = (code) => {
    try {
      const { language: spoken, script } = new Intl.Locale(code).maximize();
      return `${spoken}-${script}`;
    } catch {
      return code;
    }
  };
  return wanted in names ? wanted : Object.keys(names).find((e) => essence(e) === essence(wanted));
}

export async function useLanguage(code) {
  builtIn[code] ??= await fetched(code);
  document.documentElement.lang = language = code;
  numbers = new Intl.NumberFormat(code);
}

/** With no server to ask, it offers only the languages that have come. */
export function languagePicker(changed, isOnline = true) {
  const pick = async (code) => {
    lasting.set("language", code);
    await useLanguage(code).catch(() => {}); // With no connection, it stays as it is for now.
    changed();
  };
  const offered = Object.entries(names).filter(([code]) => isOnline || code in builtIn);
  const picker = select(offered, language, pick);
  return Object.assign(picker, { className: "language", ariaLabel: say("menu.language") });
}

/** Of a text that has plural forms, the last number among its blanks picks one. */
export function find(key, details = {}) {
  for (const code of [language, "en"])
    for (const text of [fromMods[code]?.[key], builtIn[code]?.[key]]) {
      if (typeof text === "string") return text;
      if (!text?.other) continue;
      const values = [...text.other.matchAll(BLANK)].map(([, name]) => details[name]);
      const count = values.filter((each) => typeof each === "number").pop() ?? 2;
      return text[new Intl.PluralRules(code).select(count)] ?? text.other;
    }
}

export function say(key, details = {}) {
  const filled = (blank, name) =>
    name.startsWith("name") ? (details[name] ?? blank) : numberText(details[name] ?? blank);
  return (find(key, details) ?? key).replace(BLANK, filled);
}

/** As this page's language writes it. Anything that is no number stays as it is. */
export function numberText(value) {
  if (typeof value === "number") return numbers.format(value);
  return DECIMAL_TEXT.test(value) ? value.replace(".", numbers.format(1.5)[1]) : value;
}

/** Whether this computer writes 1,5 for 1.5, as its spreadsheet then does too. */
export const decimalComma = (1.5).toLocaleString().includes(",");

const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);
export const modeName = (mode) => find(`mode.${mode}`) ?? capitalised(mode);
export const scoreName = (mode) => find(`score.${mode}`) ?? say("score.any");
export const choiceName = (key, name) =>
  find(name ? `${key}.${name}` : `choice.${key}`) ??
  find(`switch.${name}`) ??
  capitalised(name ?? key);

/** A game that has a choice of language starts with this page's. */
export function firstChoices(games, mode) {
  const offered = games.find((game) => game.mode === mode)?.choices.language;
  return offered?.includes(language) ? { language } : {};
}

export function clockText(seconds, decimals = 0) {
  const rounded = Number(Math.max(0, seconds).toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return `${Math.floor(rounded / 60)}:${rest}`;
}

export function announced({ announcement, ended }) {
  if (announcement) return say(announcement.text, announcement.blanks);
  return ended ? say("hud.round_over") : "";
}

/** A moment, given in Unix time, as this page's language writes it. */
export const timeText = (seconds) =>
  new Date(seconds * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
