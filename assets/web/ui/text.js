// Texts by key, from the desktop's own files. A missing one falls back to English, then to the key.
import { LANGUAGES } from "../net/constants.js";
import { lasting } from "./storage.js";

const RETRY_MS = 2000;
const builtIn = {};
let fromMods = {};
export let language =
  lasting.get("language") || (navigator.language.startsWith("zh") ? "zh-TW" : "en");

/** Makes the page's app once the texts have come, for which it keeps asking. */
export async function start(create) {
  const load = async (each) =>
    (builtIn[each] = await (await fetch(`/locales/${each}.json`)).json());
  try {
    await Promise.all(LANGUAGES.map(load));
  } catch {
    return void setTimeout(() => start(create), RETRY_MS);
  }
  document.documentElement.lang = language;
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

export const switchLanguage = () =>
  useLanguage(LANGUAGES[(LANGUAGES.indexOf(language) + 1) % LANGUAGES.length]);

export function useLanguage(chosen) {
  language = chosen;
  lasting.set("language", (document.documentElement.lang = language));
}

export function find(key) {
  const sources = [fromMods[language], builtIn[language], fromMods.en, builtIn.en];
  return sources.map((texts) => texts?.[key]).find((text) => typeof text === "string");
}

export function say(key, details = {}) {
  return (find(key) ?? key).replace(/\{(\w+)\}/g, (blank, name) => details[name] ?? blank);
}

/** Whether this computer writes 1,5 for 1.5, as its spreadsheet then does too. */
export const decimalComma = (1.5).toLocaleString().includes(",");

const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);
export const modeName = (mode) => find(`mode.${mode}`) ?? capitalised(mode);
export const scoreName = (mode) => find(`score.${mode}`) ?? say("score.any");
export const choiceName = (key, name) =>
  find(name ? `${key}.${name}` : `choice.${key}`) ?? capitalised(name ?? key);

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
