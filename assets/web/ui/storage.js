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

/** WebKit throws if this is done too often. The address is only a nicety, so that stops nothing. */
export function showAddress(path) {
  try {
    if (location.href !== location.origin + path) history.replaceState(null, "", path);
  } catch {
    // It is tried again with the next notice.
  }
}

/** What follows the # in the page's address. It is taken out of there, where a class could read it. */
export function takeSecret() {
  const secret = decodeURIComponent(location.hash.slice(1));
  if (secret) showAddress(location.pathname + location.search);
  return secret;
}
