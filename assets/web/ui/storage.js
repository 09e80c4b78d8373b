// What the page remembers. A browser that forbids storage only forgets.

function shelf(kind) {
  return {
    get(key) {
      try {
        return window[kind].getItem(`eraser.1.${key}`);
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[kind].setItem(`eraser.1.${key}`, value ?? "");
      } catch {
        // Nothing here is needed to play.
      }
    },
  };
}

export const isPhone = matchMedia("(pointer: coarse)").matches;
export const lasting = shelf("localStorage");
export const perTab = shelf("sessionStorage");

/** What follows the # in the page's address. It is taken out of there, where a class could read it. */
export function takeSecret() {
  const secret = decodeURIComponent(location.hash.slice(1));
  if (secret) history.replaceState(null, "", location.pathname + location.search);
  return secret;
}
